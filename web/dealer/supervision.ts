import "../kit/panel-content.css";
import { dataTable, div, html, section, setChildren, span } from "../kit/dom.ts";
import { type Page, pagedList } from "../kit/paged.ts";
import { openPanel } from "../kit/panel.ts";
import { playerTag } from "../kit/tag.ts";
import { cents, dateTime, money, moneyIn } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { get, tablePath } from "../net/api.ts";
import type { Debts, Incident, Incidents } from "../wire.ts";
import type { Form } from "./desk.ts";
import { FormPanel, type SupervisedTable } from "./form.ts";
import { text } from "./locales/text.ts";

/** Opens the supervisor's panel: a button for each form, the players' debts and the table's log. */
export function openSupervision(forms: Form[], supervised: SupervisedTable): void {
  const labels = text().supervision;
  const buttons = forms.map((each) =>
    html("button", { type: "button", class: "button", onclick: () => new FormPanel(each, supervised) }, each.name),
  );
  const loadLog = async (query: string): Promise<Page> => {
    const page = await get<Incidents>(`${tablePath(supervised.table.value.id)}/log${query}`);
    return { rows: page.incidents.map(logLine), next: page.next };
  };
  openPanel(labels.title, div("menu", ...buttons), debts(), section(labels.log, pagedList(loadLog, labels.emptyLog)));
}

const playerName = (player: number, nickname = "", tag?: string): HTMLElement =>
  span("", html("bdi", {}, nickname), playerTag(tag), ` (${player})`);

function logLine(incident: Incident): HTMLElement {
  const { kind, round, at, by, reason, paid, taken, debts: owed, player, nickname, tag } = incident;
  const adjusted = player !== undefined && html("small", {}, playerName(player, nickname, tag));
  const labels = text().supervision;
  const kinds: Record<string, string> = labels.kinds;
  const sums = Object.entries({ [labels.paid]: paid, [labels.taken]: taken, [labels.debts]: owed })
    .filter(([, amount]) => amount)
    .map(([name, amount]) => html("small", {}, `${name} ${money(cents(amount))}`));
  const facts = html("small", {}, [`#${round}`, dateTime(at), by].filter(Boolean).join(" · "));
  return div(
    "line",
    span("", kinds[kind] ?? kind, reason && ": ", html("bdi", {}, reason), adjusted, facts),
    html("b", {}, ...sums),
  );
}

function debts(): HTMLElement {
  const labels = text().supervision;
  const place = div("");
  const show = ({ debts: owed }: Debts): void => {
    const rows = owed.map(({ player, nickname, tag, amount, currency }) => [
      playerName(player, nickname, tag),
      moneyIn(cents(amount), currency),
    ]);
    if (rows.length > 0) setChildren(place, section(labels.debts, dataTable([words().nickname, words().amount], rows)));
  };
  // An error is ignored here, because the log below reports it.
  get<Debts>("/debts").then(show, () => undefined);
  return place;
}
