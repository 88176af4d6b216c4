import { type Child, dataTable, section, span } from "../../kit/dom.ts";
import { levelName } from "../../kit/jackpot.ts";
import { legend } from "../../kit/roads/legend.ts";
import { cents, exactPercent, money, percent, shortMoney, sum } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { SoloRules } from "../../wire.ts";
import { drawingRules, payTable } from "../baccarat/help.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { text } from "./locales/text.ts";

function jackpot(rules: SoloRules): Child {
  const said = text().help;
  const { levels, contribution, stake_per_bonus } = rules.terms.jackpot;
  const weights = sum(levels.map(({ weight }) => weight));
  const rows = levels.map(({ level, weight, start }) => [
    span("", levelName(level)),
    exactPercent(weight / weights),
    money(cents(start)),
  ]);
  return section(
    words().jackpot.title,
    said.bonus(shortMoney(cents(stake_per_bonus))),
    said.drawn,
    dataTable([said.level, said.share, said.start], rows),
    said.funding(exactPercent(Number.parseFloat(contribution) / 100), percent(rules.jackpot_return, 3)),
    said.race,
  );
}

/** This table's rules, from its own settings. */
export function help(rules: SoloRules): Child[] {
  const [said, usual] = [text().help, baccaratText().help];
  return [
    section(usual.aimTitle, usual.aim, usual.values),
    section(usual.playTitle, said.placing, said.controls),
    drawingRules(),
    section(words().payTitle, payTable(rules), `${usual.returnsNote} ${said.withoutJackpot}`),
    jackpot(rules),
    section(
      usual.shoeTitle,
      `${usual.decks(rules.decks)} ${usual.cutCardAt(rules.cut_card)} ${usual.cutCard}`,
      said.shoe,
    ),
    section(words().roads.title, ...legend()),
    section(usual.fairnessTitle, usual.fairness, words().fairness.where),
  ];
}
