import "../../kit/panel-content.css";
import { div, html, section, setChildren } from "../../kit/dom.ts";
import { form } from "../../kit/form.ts";
import { openPanel } from "../../kit/panel.ts";
import { cents, dateTime, money, parseTypedAmount, wireAmount } from "../../locales/format.ts";
import { locale } from "../../locales/language.ts";
import { words } from "../../locales/words.ts";
import { explainError, localProblem, Refused, request } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { LossLimit, Protection, Wish } from "../../wire.ts";

type SaveSettings = (change: Wish) => Promise<void>;

/** Opens the panel for loss limits, the reminder and breaks. The server enforces them at every table. */
export function openProtection(session: Session): void {
  const content = div("protection", words().loading);
  const draw = (): void => {
    const now = session.protection.value;
    if (now) {
      setChildren(content, lossLimits(now, saveSettings), reminder(now, saveSettings), breaks(now, saveSettings));
    }
  };
  const saveSettings: SaveSettings = async (change) => {
    const used = [...content.children].findIndex((part) => part.contains(document.activeElement));
    session.updateProtection(await request<Protection>("POST", "/me/protection", change));
    draw();
    const button = content.children[used]?.querySelector("button");
    button?.after(html("p", { class: "good", role: "alert" }, words().saved));
    button?.focus();
  };
  openPanel(words().protection.title, content);
  session.refresh().then(draw, (error) => setChildren(content, explainError(error)));
}

const saveButton = (): HTMLElement => html("button", { class: "button primary" }, words().save);

function lossLimits({ loss_limits: limits }: Protection, saveSettings: SaveSettings): HTMLElement {
  const labels = words().protection;
  const fieldOf = ({ limit }: LossLimit): HTMLInputElement => {
    const value = cents(limit) ? (cents(limit) / 100).toLocaleString(locale()) : "";
    return html("input", {
      class: "field",
      value,
      placeholder: labels.none,
      inputmode: "decimal",
      maxlength: 20,
      autocomplete: "off",
    });
  };
  const rows = limits.map((limit) => ({ limit, field: fieldOf(limit) }));
  const submit = (): Promise<void> => {
    const change: Wish = {};
    for (const { limit, field } of rows) {
      const amount = field.value.trim() ? parseTypedAmount(field.value) : 0;
      // The API takes 0 as "no limit", but a player who types 0 may mean "no losses at all". So a typed 0 is refused,
      // and only an empty field removes a limit.
      if (amount === undefined || (amount === 0 && field.value.trim())) throw new Refused(localProblem("bad_amount"));
      if (field.value !== field.defaultValue) change[`${limit.period}_loss_limit`] = wireAmount(amount);
    }
    return saveSettings(change);
  };
  const noteOf = ({ lost, next, next_at: from }: LossLimit): string =>
    [
      labels.lost(money(cents(lost))),
      from && labels.from(dateTime(from, "short"), cents(next) ? money(cents(next)) : labels.none),
    ]
      .filter(Boolean)
      .join(" · ");
  const fields = rows.map(({ limit, field }) =>
    html("label", {}, labels.periods[limit.period], field, html("small", {}, noteOf(limit))),
  );
  return section(labels.lossLimits, labels.lossNote, form("fields", submit, ...fields, saveButton()));
}

function reminder({ reminder_minutes: minutes }: Protection, saveSettings: SaveSettings): HTMLElement {
  const labels = words().protection;
  const offered = [...new Set([10, 15, 30, 60, minutes])].toSorted((a, b) => a - b);
  const options = offered.map((each) =>
    html("option", { value: each, selected: each === minutes }, each ? labels.every(each) : labels.none),
  );
  const choice = html("select", { class: "field", "aria-label": labels.reminder }, ...options);
  return section(
    labels.reminder,
    form("fields", () => saveSettings({ reminder_minutes: Number(choice.value) }), choice, saveButton()),
  );
}

function breaks({ break_until: until }: Protection, saveSettings: SaveSettings): HTMLElement {
  const labels = words().protection;
  const offers: [string, Wish][] = [
    ...[1, 7, 30].map((days): [string, Wish] => [labels.timeOut(days), { time_out_hours: 24 * days }]),
    ...[6, 12, 60].map((months): [string, Wish] => [labels.exclusion(months), { self_exclusion_months: months }]),
  ];
  const choice = html(
    "select",
    { class: "field", "aria-label": labels.takeBreak },
    ...offers.map(([name]) => html("option", {}, name)),
  );
  const understood = html("input", { type: "checkbox", class: "switch" });
  const submit = (): Promise<void> => {
    if (!understood.checked) throw new Refused(localProblem("not_understood"));
    return saveSettings(offers[choice.selectedIndex]?.[1] ?? {});
  };
  return section(
    labels.takeBreak,
    until ? labels.onBreak(dateTime(until, "short")) : labels.breakNote,
    form(
      "fields",
      submit,
      choice,
      html("label", { class: "setting" }, labels.understood, understood),
      html("button", { class: "button" }, labels.startBreak),
    ),
  );
}
