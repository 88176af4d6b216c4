import "../../kit/panel-content.css";
import { div, fill, html, section } from "../../kit/dom.ts";
import { form } from "../../kit/form.ts";
import { openPanel } from "../../kit/panel.ts";
import { cents, dateTime, decimal, money, typedAmount } from "../../locales/format.ts";
import { locale } from "../../locales/language.ts";
import { words } from "../../locales/words.ts";
import { explainError, localProblem, Refused, request } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { LossLimit, Protection, Wish } from "../../wire.ts";

type Grant = (wish: Wish) => Promise<void>;

/** Loss limits, the reminder and breaks. The server holds the player to them at every table. */
export function openProtection(session: Session): void {
  const content = div("protection", words().loading);
  const draw = (): void => {
    const now = session.protection.value;
    if (now) fill(content, lossLimits(now, grant), reminder(now, grant), breaks(now, grant));
  };
  const grant: Grant = async (wish) => {
    const used = [...content.children].findIndex((part) => part.contains(document.activeElement));
    session.noteProtection(await request<Protection>("POST", "/me/protection", wish));
    draw();
    const button = content.children[used]?.querySelector("button");
    button?.after(html("p", { class: "good", role: "alert" }, words().saved));
    button?.focus();
  };
  openPanel(words().protection.title, content);
  session.refresh().then(draw, (error) => fill(content, explainError(error)));
}

const save = (): HTMLElement => html("button", { class: "button primary" }, words().save);

function lossLimits({ loss_limits: limits }: Protection, grant: Grant): HTMLElement {
  const said = words().protection;
  const fieldOf = ({ limit }: LossLimit): HTMLInputElement => {
    const value = cents(limit) ? (cents(limit) / 100).toLocaleString(locale()) : "";
    return html("input", {
      class: "field",
      value,
      placeholder: said.none,
      inputmode: "decimal",
      maxlength: 20,
      autocomplete: "off",
    });
  };
  const rows = limits.map((limit) => ({ limit, field: fieldOf(limit) }));
  const submit = (): Promise<void> => {
    const wish: Wish = {};
    for (const { limit, field } of rows) {
      const amount = field.value.trim() ? typedAmount(field.value) : 0;
      // A zero may be meant as "nothing at all", so only an empty field ends a limit.
      if (amount === undefined || (amount === 0 && field.value.trim())) throw new Refused(localProblem("bad_amount"));
      if (field.value !== field.defaultValue) wish[`${limit.period}_loss_limit`] = decimal(amount);
    }
    return grant(wish);
  };
  const noteOf = ({ lost, next, next_at: from }: LossLimit): string =>
    [
      said.lost(money(cents(lost))),
      from && said.from(dateTime(from, "short"), cents(next) ? money(cents(next)) : said.none),
    ]
      .filter(Boolean)
      .join(" · ");
  const labels = rows.map(({ limit, field }) =>
    html("label", {}, said.periods[limit.period], field, html("small", {}, noteOf(limit))),
  );
  return section(said.lossLimits, said.lossNote, form("fields", submit, ...labels, save()));
}

function reminder({ reminder_minutes: minutes }: Protection, grant: Grant): HTMLElement {
  const said = words().protection;
  const offered = [...new Set([10, 15, 30, 60, minutes])].toSorted((a, b) => a - b);
  const options = offered.map((each) =>
    html("option", { value: each, selected: each === minutes }, each ? said.every(each) : said.none),
  );
  const choice = html("select", { class: "field", "aria-label": said.reminder }, ...options);
  return section(
    said.reminder,
    form("fields", () => grant({ reminder_minutes: Number(choice.value) }), choice, save()),
  );
}

function breaks({ break_until: until }: Protection, grant: Grant): HTMLElement {
  const said = words().protection;
  const wishes: [string, Wish][] = [
    ...[1, 7, 30].map((days): [string, Wish] => [said.timeOut(days), { time_out_hours: 24 * days }]),
    ...[6, 12, 60].map((months): [string, Wish] => [said.exclusion(months), { self_exclusion_months: months }]),
  ];
  const choice = html(
    "select",
    { class: "field", "aria-label": said.takeBreak },
    ...wishes.map(([name]) => html("option", {}, name)),
  );
  const understood = html("input", { type: "checkbox", class: "switch" });
  const submit = (): Promise<void> => {
    if (!understood.checked) throw new Refused(localProblem("not_understood"));
    return grant(wishes[choice.selectedIndex]?.[1] ?? {});
  };
  return section(
    said.takeBreak,
    until ? said.onBreak(dateTime(until, "short")) : said.breakNote,
    form(
      "fields",
      submit,
      choice,
      html("label", { class: "setting" }, said.understood, understood),
      html("button", { class: "button" }, said.startBreak),
    ),
  );
}
