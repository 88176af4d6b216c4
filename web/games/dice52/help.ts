import { commitment } from "../../kit/commitment.ts";
import { type Child, dataTable, html, section, span } from "../../kit/dom.ts";
import { cents, odds, percent, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { DiceRules } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { betName, type DiceTable, doubles, oddsFields, paysOf, totals, whiteBets } from "./table.ts";

const amount = (written: string | undefined): string => shortMoney(cents(written));

export function limits(rules: DiceRules): Child[] {
  const { chip_fields, ladder } = rules.terms.board;
  const lines = (each: string[]): Child => span("", ...each.map((line) => html("div", {}, line)));
  const special: Record<string, string[]> = { base: Object.values(chip_fields).map(amount), seven: ladder.map(odds) };
  const pays = (bet: string): Child => lines(special[bet] ?? [paysOf(rules, bet)]);
  const rows = ["base", ...oddsFields(rules), ...doubles, ...totals, "seven", ...whiteBets].map((bet) => {
    const { min, max } = rules.terms.limits[bet] ?? {};
    return [betName(bet), amount(min), amount(max), pays(bet)];
  });
  const { wager, minimum, maximum, limitsNote } = words();
  return [dataTable([wager, minimum, maximum, words().pays], rows), html("p", {}, limitsNote)];
}

function payTable(rules: DiceRules, bets: string[]): Child {
  const rows = bets.map((bet) => [
    span("", betName(bet), html("small", {}, text().help.chance(percent(rules.chances[bet] ?? 0, 3)))),
    paysOf(rules, bet),
    percent(rules.returns[bet] ?? 0),
  ]);
  return dataTable([words().wager, words().pays, words().returns], rows);
}

function mainGame(rules: DiceRules): Child[] {
  const { help: labels } = text();
  const { board } = rules.terms;
  const chipFields = Object.entries(board.chip_fields).map(([field, prize]) => [
    text().bets.odds(Number(field)),
    amount(prize),
  ]);
  return [
    section(
      text().mainGame,
      labels.joining(amount(board.base_stake)),
      labels.oddsFields,
      payTable(rules, oddsFields(rules)),
    ),
    section(
      labels.chipFields,
      labels.chipFieldsPay(amount(board.base_stake)),
      dataTable([labels.chipFields, labels.prize], chipFields),
      labels.baseReturn(percent(rules.returns.base ?? 0), percent(rules.return_with_bonus)),
    ),
    section(
      text().bets.bonus,
      labels.bonus(amount(board.to_bonus), percent(board.shooter_percent / 100, 0), percent(rules.bonus_chance, 6)),
      ...(rules.bonus_share ? [labels.bonusShare(percent(rules.bonus_share, 1))] : []),
    ),
  ];
}

function sideGame(rules: DiceRules): Child[] {
  const { help: labels } = text();
  const rungs = rules.terms.board.ladder.map((pays, i) => [
    String(i + 1),
    odds(pays),
    percent(rules.ladder_returns[i] ?? 0),
  ]);
  return [
    section(labels.blackTitle, labels.black, payTable(rules, [...doubles, ...totals, "seven"])),
    section(
      labels.ladderTitle,
      labels.ladder,
      rules.terms.untouched_seven_rides ? labels.untouchedRides : labels.untouchedCollected,
      dataTable([labels.sevens, words().pays, words().returns], rungs),
    ),
    section(labels.whiteTitle, labels.white, payTable(rules, whiteBets)),
  ];
}

/** Returns the Help panel's sections, written from this table's settings. */
export function help({ rules, automatic }: DiceTable): Child[] {
  const { help: labels } = text();
  return [
    section(labels.aimTitle, labels.aim),
    ...mainGame(rules),
    ...sideGame(rules),
    section(
      labels.tableTitle,
      labels.turns,
      automatic ? labels.throwing : labels.croupier,
      labels.controls,
      labels.voiding,
    ),
    automatic && section(labels.fairnessTitle, labels.fairness, words().fairness.where),
  ];
}

export function fairness({ view }: DiceTable): Child {
  const { help: labels } = text();
  const commitments = [
    commitment(labels.thisCommitment, view.series.commitment),
    commitment(labels.nextCommitment, view.series.next_commitment),
    commitment(labels.lastDisclosure, view.series.last_disclosure),
  ];
  return section(labels.fairnessTitle, labels.fairness, ...commitments);
}
