import { asDiceTable, type DiceTable } from "../../../games/dice52/table.ts";
import { cents, money, parseTypedAmount, wireAmount } from "../../../locales/format.ts";
import { words } from "../../../locales/words.ts";
import { get, localProblem, Refused, tablePath } from "../../../net/api.ts";
import type { Risk, Table } from "../../../wire.ts";
import type { Form, Review, StaffMove } from "../../desk.ts";
import { lastRound } from "../../floor.ts";
import { text as staffText } from "../../locales/text.ts";
import { changeInWords, erasedWarning, previewOf, sumsInWords } from "../../review.ts";
import { type Subject, wholeTable } from "../../subject.ts";
import { text } from "./locales/text.ts";

/**
 * The current series, over all of its throws. Between two series, the subject is the stakes that are still on the
 * table.
 */
function seriesOf({ view }: DiceTable): Subject {
  const { number, over } = view.series;
  const isCurrent = (now: Table): boolean => {
    const { series } = asDiceTable(now).view;
    return series.number === number && series.over === over;
  };
  return { name: over ? text().afterSeries(number) : text().series(number), isCurrent };
}

function voidSeries(table: DiceTable): Form {
  const subject = seriesOf(table);
  const review = async (): Promise<Review> => {
    // The total comes from /risk, because the table's view leaves out the stakes on the ladder.
    const { stakes } = await get<Risk>(`${tablePath(table.id)}/risk`);
    return {
      summary: `${text().forms.void.name}: ${subject.name}`,
      details: [staffText().review.stakesBack(money(cents(stakes)))],
    };
  };
  return { ...text().forms.void, subject, move: () => ({ type: "void" }), review };
}

function adjustment([of, player = "", amount = ""]: string[]): StaffMove {
  if (!/^[1-9]\d{0,14}$/.test(player)) throw new Refused(localProblem("unknown_player"));
  const [, sign, digits = ""] = /^([+\-−]?)(.*)$/.exec(amount) ?? [];
  const size = parseTypedAmount(digits);
  if (!size) throw new Refused(localProblem("bad_amount"));
  const isNegative = sign === "-" || sign === "−";
  return { type: "adjust", of, player: Number(player), amount: `${isNegative ? "-" : ""}${wireAmount(size)}` };
}

async function reviewAdjustment(move: StaffMove, table: Table): Promise<Review> {
  const preview = await previewOf(move, table);
  const isStranger = preview.changes.some((change) => !change.in_round);
  return {
    summary: `#${move.of}: ${preview.changes.map(changeInWords).join()}`,
    details: sumsInWords(preview),
    warning: isStranger ? text().forms.stranger : erasedWarning(preview),
  };
}

/** A supervisor's forms at a Dice52 table. */
export function forms(table: DiceTable, inPlay: boolean): Form[] {
  const labels = text().forms;
  const fields = [
    { label: words().round, value: lastRound(table, inPlay) },
    { label: labels.player },
    { label: labels.amount },
  ];
  const adjust = { ...labels.adjust, subject: wholeTable(table), fields, move: adjustment, review: reviewAdjustment };
  return [voidSeries(table), ...(table.automatic ? [] : [adjust])];
}
