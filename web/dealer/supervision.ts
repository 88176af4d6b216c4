import "../kit/panel-content.css";
import { dataTable, div, fill, html, section, span } from "../kit/dom.ts";
import { type Page, pagedList } from "../kit/paged.ts";
import { openPanel } from "../kit/panel.ts";
import { playerTag } from "../kit/tag.ts";
import { cents, dateTime, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { get, tablePath } from "../net/api.ts";
import type { Debts, Incident, Incidents } from "../wire.ts";
import type { Form } from "./desk.ts";
import { FormPanel, type Supervised } from "./form.ts";
import { text } from "./locales/text.ts";

/** Opens all that a supervisor can do at a table, and its log. */
export function openSupervision(forms: Form[], at: Supervised): void {
  const said = text().supervision;
  const buttons = forms.map((each) =>
    html("button", { type: "button", class: "button", onclick: () => new FormPanel(each, at) }, each.name),
  );
  const loadLog = async (query: string): Promise<Page> => {
    const page = await get<Incidents>(`${tablePath(at.table.value.id)}/log${query}`);
    return { rows: page.incidents.map(logLine), next: page.next };
  };
  openPanel(said.title, div("menu", ...buttons), debts(), section(said.log, pagedList(loadLog, said.emptyLog)));
}

const playerName = (player: number, nickname = "", tag?: string): HTMLElement =>
  span("", html("bdi", {}, nickname), playerTag(tag), ` (${player})`);

function logLine(incident: Incident): HTMLElement {
  const { kind, round, at, by, reason, paid, taken, debts: owed, player, nickname, tag } = incident;
  const adjusted = player !== undefined && html("small", {}, playerName(player, nickname, tag));
  const said = text().supervision;
  const kinds: Record<string, string> = said.kinds;
  const sums = Object.entries({ [said.paid]: paid, [said.taken]: taken, [said.debts]: owed })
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
  const [said, place] = [text().supervision, div("")];
  const show = ({ debts: owed }: Debts): void => {
    const rows = owed.map(({ player, nickname, tag, amount }) => [
      playerName(player, nickname, tag),
      money(cents(amount)),
    ]);
    if (rows.length > 0) fill(place, section(said.debts, dataTable([words().nickname, words().amount], rows)));
  };
  // If the server cannot be reached, the log below says so.
  get<Debts>("/debts").then(show, () => undefined);
  return place;
}
