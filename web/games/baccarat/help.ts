import { commitment } from "../../kit/commitment.ts";
import { type Child, dataTable, html, section, span } from "../../kit/dom.ts";
import { legend } from "../../kit/roads/legend.ts";
import { cents, percent, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { egalites, mainBets, oppositeBets } from "./bets.ts";
import { text } from "./locales/text.ts";
import { type BetRules, betName, type LiveTable, offered, paysOf, paysOnSix } from "./table.ts";

function pays(rules: BetRules, bet: string): Child {
  const onSix = bet === "banker" && paysOnSix(rules);
  return span("", paysOf(rules, bet), onSix && html("small", {}, text().sixPays(onSix)));
}

function restrictions(rules: BetRules): Child[] {
  const { opposite_bets, side_bets_until_round: until = 0 } = rules.terms;
  const barred = opposite_bets ? [] : oppositeBets.filter((pair) => offered(rules, pair).length === 2);
  const hasSideBets = offered(rules).length > offered(rules, mainBets).length;
  return [
    barred.map((pair) => text().opposite_bets(pair.map(betName))).join(" "),
    hasSideBets && until > 0 && text().help.sideBetsUntil(until),
  ];
}

export function limits(rules: BetRules): Child[] {
  const rows = offered(rules).map((bet) => {
    const { min, max } = rules.terms.bets[bet] ?? {};
    return [betName(bet), shortMoney(cents(min)), shortMoney(cents(max)), pays(rules, bet)];
  });
  const table = dataTable([words().wager, words().minimum, words().maximum, words().pays], rows);
  return [table, ...[words().limitsNote, ...restrictions(rules)].map((note) => note && html("p", {}, note))];
}

export function payTable(rules: BetRules): Child {
  const { help: labels } = text();
  const winsWhen: Record<string, string> = labels.winsWhen;
  const rows = offered(rules).map((bet) => [
    span("", betName(bet), html("small", {}, winsWhen[bet] ?? labels.tieAt(egalites.indexOf(bet)))),
    pays(rules, bet),
    percent(rules.returns[bet] ?? 0),
  ]);
  return dataTable([words().wager, words().pays, words().returns], rows);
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
  return [
    section(labels.aimTitle, labels.aim, labels.values),
    section(labels.playTitle, labels.placing(rules.betting_seconds), labels.controls, ...restrictions(rules)),
    drawingRules(),
    rules.procedure !== "standard" &&
      section(text().procedures[rules.procedure], ...labels.procedures[rules.procedure]),
    section(words().payTitle, payTable(rules), labels.returnsNote),
    section(labels.shoeTitle, `${labels.decks(rules.decks)} ${cutCard} ${labels.cutCard}`, rules.burn && labels.burn),
    section(words().roads.title, ...legend()),
    table.automatic && section(labels.fairnessTitle, labels.fairness, words().fairness.where),
  ];
}
