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
  const labels = text().help;
  const { levels, contribution, stake_per_bonus, off } = rules.terms.jackpot;
  if (off) return section(words().jackpot.title, words().jackpot.isOff, labels.ending);
  const weights = sum(levels.map(({ weight }) => weight));
  const rows = levels.map(({ level, weight, start }) => [
    span("", levelName(level)),
    exactPercent(weight / weights),
    money(cents(start)),
  ]);
  return section(
    words().jackpot.title,
    labels.bonus(shortMoney(cents(stake_per_bonus))),
    labels.drawn,
    dataTable([labels.level, labels.share, labels.start], rows),
    labels.funding(exactPercent(Number.parseFloat(contribution) / 100), percent(rules.jackpot_return, 3)),
    labels.race,
    labels.ending,
  );
}

/** Returns the Help panel's sections, written from this table's settings. */
export function help(rules: SoloRules): Child[] {
  const labels = text().help;
  const usual = baccaratText().help;
  return [
    section(usual.aimTitle, usual.aim, usual.values),
    section(usual.playTitle, labels.placing, labels.controls),
    drawingRules(),
    section(
      words().payTitle,
      ...payTable(rules),
      rules.terms.jackpot.off ? usual.returnsNote : `${usual.returnsNote} ${labels.withoutJackpot}`,
    ),
    jackpot(rules),
    section(
      usual.shoeTitle,
      `${usual.decks(rules.decks)} ${usual.cutCardAt(rules.cut_card)} ${usual.cutCard}`,
      labels.shoe,
    ),
    section(words().roads.title, ...legend()),
    section(usual.fairnessTitle, usual.fairness, words().fairness.where),
  ];
}
