import { commitment } from "../../kit/commitment.ts";
import { type Child, dataTable, html, section, span } from "../../kit/dom.ts";
import { legend } from "../../kit/roads/legend.ts";
import { cents, percent, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { text } from "./locales/text.ts";
import {
  betName,
  egalites,
  type LiveTable,
  mainBets,
  type Offer,
  offered,
  opposites,
  paysOf,
  paysOnSix,
} from "./table.ts";

function pays(rules: Offer, bet: string): Child {
  const onSix = bet === "banker" && paysOnSix(rules);
  return span("", paysOf(rules, bet), onSix && html("small", {}, text().sixPays(onSix)));
}

function restrictions(rules: Offer): Child[] {
  const { opposite_bets, side_bets_until_round: until = 0 } = rules.terms;
  const barred = opposite_bets ? [] : opposites.filter((pair) => offered(rules, pair).length === 2);
  const hasSideBets = offered(rules).length > offered(rules, mainBets).length;
  return [
    barred.map((pair) => text().opposite_bets(pair.map(betName))).join(" "),
    hasSideBets && until > 0 && text().help.sideBetsUntil(until),
  ];
}

export function limits(rules: Offer): Child[] {
  const rows = offered(rules).map((bet) => {
    const { min, max } = rules.terms.bets[bet] ?? {};
    return [betName(bet), shortMoney(cents(min)), shortMoney(cents(max)), pays(rules, bet)];
  });
  const table = dataTable([words().wager, words().minimum, words().maximum, words().pays], rows);
  return [table, ...[words().limitsNote, ...restrictions(rules)].map((note) => note && html("p", {}, note))];
}

export function payTable(rules: Offer): Child {
  const { help: said } = text();
  const winsWhen: Record<string, string> = said.winsWhen;
  const rows = offered(rules).map((bet) => [
    span("", betName(bet), html("small", {}, winsWhen[bet] ?? said.tieAt(egalites.indexOf(bet)))),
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
  const { help: said } = text();
  const [last] = view.past_shoes;
  return section(
    said.fairnessTitle,
    said.fairness,
    commitment(said.thisCommitment, view.shoe.commitment),
    commitment(said.nextCommitment, view.shoe.next_commitment),
    commitment(said.lastCommitment, last?.commitment),
    commitment(said.lastDisclosure, last?.disclosure),
  );
}

/** This table's rules, from its own settings. */
export function help(table: LiveTable): Child[] {
  const { rules } = table;
  const { help: said } = text();
  const cutCard = table.automatic ? said.cutCardAt(rules.cut_card) : said.cutCardByDealer;
  return [
    section(said.aimTitle, said.aim, said.values),
    section(said.playTitle, said.placing(rules.betting_seconds), said.controls, ...restrictions(rules)),
    drawingRules(),
    rules.procedure !== "standard" && section(text().procedures[rules.procedure], ...said.procedures[rules.procedure]),
    section(words().payTitle, payTable(rules), said.returnsNote),
    section(said.shoeTitle, `${said.decks(rules.decks)} ${cutCard} ${said.cutCard}`, rules.burn && said.burn),
    section(words().roads.title, ...legend()),
    table.automatic && section(said.fairnessTitle, said.fairness, words().fairness.where),
  ];
}
