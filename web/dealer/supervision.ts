import "../shell/panels/panels.css";
import { dataTable, div, fill, html, section, span, write } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { cents, dateTime, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { get, Refused, tablePath } from "../shell/api.ts";
import { form } from "../shell/form.ts";
import { type Page, pagedList } from "../shell/panels/paged.ts";
import type { Debts, Incident, Incidents, Problem } from "../wire.ts";
import type { Form, Order } from "./desk.ts";
import { text } from "./locales/text.ts";

interface Supervised {
  table: string;
  send(order: Order): Promise<Problem | undefined>;
  refusals: Record<string, string>;
}

/** Opens all that a supervisor can do at a table, and its log. */
export function openSupervision(forms: Form[], at: Supervised): void {
  const said = text().supervision;
  const buttons = forms.map((each) =>
    html("button", { type: "button", class: "button", onclick: () => openForm(each, at) }, each.name),
  );
  const loadLog = async (query: string): Promise<Page> => {
    const page = await get<Incidents>(`${tablePath(at.table)}/log${query}`);
    return { rows: page.incidents.map(logLine), next: page.next };
  };
  openPanel(said.title, div("menu", ...buttons), debts(), section(said.log, pagedList(loadLog, said.emptyLog)));
}

function openForm({ name, note, fields = [], order, review }: Form, at: Supervised): void {
  const field = (value = ""): HTMLInputElement =>
    html("input", { class: "field", value, maxlength: 200, autocomplete: "off", dir: "auto" });
  const [own, reason] = [fields.map(({ value }) => field(value)), field()];
  const [confirm, preview] = [
    html("button", { class: "button primary" }, name),
    html("p", { class: "review", role: "status" }),
  ];
  const showPreview = (sentence: string): void => {
    write(preview, sentence);
    write(confirm, sentence ? text().supervision.confirm : name);
  };
  const submit = async (): Promise<void> => {
    // Screens show a round's id after a number sign.
    const values = own.map((input) => input.value.trim().replace(/^#/, ""));
    if (review && !preview.textContent) return showPreview(await review(values));
    const problem = await at.send({ ...order(values), reason: reason.value });
    if (problem) throw new Refused(problem, at.refusals);
    closePanel();
  };
  for (const input of own) input.addEventListener("input", () => showPreview(""));
  const labelled = fields.map(({ label }, i) => html("label", {}, label, own[i]));
  openPanel(
    name,
    html("p", {}, note),
    form("fields", submit, ...labelled, html("label", {}, words().reason, reason), preview, confirm),
  );
  [...own, reason].find((input) => !input.value)?.focus();
}

function logLine({ kind, round, at, by, reason, paid, taken, debts: owed }: Incident): HTMLElement {
  const said = text().supervision;
  const kinds: Record<string, string> = said.kinds;
  const sums = Object.entries({ [said.paid]: paid, [said.taken]: taken, [said.debts]: owed })
    .filter(([, amount]) => amount)
    .map(([name, amount]) => html("small", {}, `${name} ${money(cents(amount))}`));
  const facts = html("small", {}, [`#${round}`, dateTime(at), by].filter(Boolean).join(" · "));
  return div(
    "line",
    span("", kinds[kind] ?? kind, reason && ": ", html("bdi", {}, reason), facts),
    html("b", {}, ...sums),
  );
}

function debts(): HTMLElement {
  const [said, place] = [text().supervision, div("")];
  const show = ({ debts: owed }: Debts): void => {
    const rows = owed.map(({ player, nickname, amount }) => [
      html("bdi", {}, `${nickname} (${player})`),
      money(cents(amount)),
    ]);
    if (rows.length > 0) fill(place, section(said.debts, dataTable([words().nickname, words().amount], rows)));
  };
  // If the server cannot be reached, the log below says so.
  get<Debts>("/debts").then(show, () => undefined);
  return place;
}
