import "./help.css";
import { commitment } from "../../kit/commitment.ts";
import { type Child, dataTable, html, section, span } from "../../kit/dom.ts";
import { legend } from "../../kit/roads/legend.ts";
import { cents, listOf, percent, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Line } from "../../wire.ts";
import { mainBets, oppositeBets } from "./bets.ts";
import { text } from "./locales/text.ts";
import { describeLine, exceptionOf, paysOf, prizeOf } from "./prizes.ts";
import { type BetRules, type LiveTable, linesOf, nameAt, offered, termsOf } from "./table.ts";

function pays(rules: BetRules, bet: string): Child {
  const exception = exceptionOf(rules, bet);
  return span("", paysOf(rules, bet), exception && html("small", { class: "bet-exception" }, exception));
}

/** Says which bets close before the table's other side bets. Those that close after the same round share a sentence. */
function earlyClosings(rules: BetRules): string[] {
  const tablesLast = rules.terms.side_bets_until_round || Number.POSITIVE_INFINITY;
  const lastRoundOf = (bet: string): number => termsOf(rules, bet)?.until_round ?? tablesLast;
  const rounds = new Set(offered(rules).map(lastRoundOf));
  return [...rounds]
    .filter((round) => round < tablesLast)
    .map((round) => {
      const bets = offered(rules).filter((bet) => lastRoundOf(bet) === round);
      return text().help.betsUntil(listOf(bets.map((bet) => nameAt(rules, bet))), round);
    });
}

function restrictions(rules: BetRules): Child[] {
  const { opposite_bets, side_bets_until_round: until = 0 } = rules.terms;
  const barred = opposite_bets ? [] : oppositeBets.filter((pair) => offered(rules, pair).length === 2);
  const hasSideBets = offered(rules).length > offered(rules, mainBets).length;
  return [
    barred.map((pair) => text().opposite_bets(pair.map((bet) => nameAt(rules, bet)))).join(" "),
    [hasSideBets && until > 0 && text().help.sideBetsUntil(until), ...earlyClosings(rules)].filter(Boolean).join(" "),
  ];
}

export function limits(rules: BetRules): Child[] {
  const rows = offered(rules).map((bet) => {
    const { min, max } = termsOf(rules, bet) ?? {};
    return [span("bet-name", nameAt(rules, bet)), shortMoney(cents(min)), shortMoney(cents(max)), pays(rules, bet)];
  });
  const table = dataTable([words().wager, words().minimum, words().maximum, words().pays], rows);
  return [table, ...[words().limitsNote, ...restrictions(rules)].map((note) => note && html("p", {}, note))];
}

/** Lists when a bet pays. The lines name their prizes only if those differ. */
function linesInWords(lines: Line[]): Child[] {
  const hasOnePrize = new Set(lines.map((line) => line.pays)).size === 1;
  return lines.map((line) =>
    html("small", { class: "bet-line" }, !hasOnePrize && html("b", {}, `${prizeOf(line)} `), describeLine(line)),
  );
}

/** Each bet has two rows: one with its name and figures, and one across the table with its lines. */
export function payTable(rules: BetRules): Child[] {
  const table = dataTable([words().wager, words().pays, words().returns], [], "pay-table");
  for (const bet of offered(rules)) {
    const name = html("th", { scope: "rowgroup", class: "bet-name" }, nameAt(rules, bet));
    const figures = [paysOf(rules, bet), percent(rules.returns[bet] ?? 0)].map((figure) => html("td", {}, figure));
    const lines = html("td", { colspan: "3" }, ...linesInWords(linesOf(rules, bet)));
    table.append(html("tbody", {}, html("tr", {}, name, ...figures), html("tr", {}, lines)));
  }
  return [table, text().help.linesNote];
}

export function drawingRules(): Child {
  const { drawingTitle, drawing, bankerHas, drawsOn, always, never, notEight } = text().help;
  const rows = [
    ["0–2", always],
    ["3", notEight],
    ["4", "2–7"],
    ["5", "4–7"],
    ["6", "6–7"],
    ["7", never],
  ];
  return section(drawingTitle, ...drawing, dataTable([bankerHas, drawsOn], rows, "prose"));
}

export function fairness({ view }: LiveTable): Child {
  const { help: labels } = text();
  const [last] = view.past_shoes;
  return section(
    labels.fairnessTitle,
    labels.fairness,
    commitment(labels.thisCommitment, view.shoe.commitment),
    commitment(labels.nextCommitment, view.shoe.next_commitment),
    commitment(labels.lastCommitment, last?.commitment),
    commitment(labels.lastDisclosure, last?.disclosure),
  );
}

/** Returns the Help panel's sections, written from this table's settings. */
export function help(table: LiveTable): Child[] {
  const { rules } = table;
  const { help: labels } = text();
  const cutCard = table.automatic ? labels.cutCardAt(rules.cut_card) : labels.cutCardByDealer;
  const entry = `${rules.reader ? text().entry.byShoe : text().entry.byDealer} ${text().entry.cardsDecide}`;
  return [
    section(labels.aimTitle, labels.aim, labels.values),
    section(labels.playTitle, labels.placing(rules.betting_seconds), labels.controls, ...restrictions(rules)),
    drawingRules(),
    rules.procedure !== "standard" &&
      section(text().procedures[rules.procedure], ...labels.procedures[rules.procedure]),
    section(words().payTitle, ...payTable(rules), labels.returnsNote),
    section(
      labels.shoeTitle,
      `${labels.decks(rules.decks)} ${cutCard} ${labels.cutCard}`,
      rules.burn && labels.burn,
      !table.automatic && entry,
    ),
    section(words().roads.title, ...legend()),
    table.automatic && section(labels.fairnessTitle, labels.fairness, words().fairness.where),
  ];
}
