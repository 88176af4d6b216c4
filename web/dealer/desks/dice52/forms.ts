import { type DiceTable, dice } from "../../../games/dice52/table.ts";
import { cents, decimal, money, typedAmount } from "../../../locales/format.ts";
import { words } from "../../../locales/words.ts";
import { get, localProblem, Refused, tablePath } from "../../../net/api.ts";
import type { Risk, Table } from "../../../wire.ts";
import type { Form, Order, Review } from "../../desk.ts";
import { lastRound } from "../../floor.ts";
import { text as staffText } from "../../locales/text.ts";
import { changeInWords, previewOf, sumsInWords } from "../../review.ts";
import { type Subject, wholeTable } from "../../subject.ts";
import { text } from "./locales/text.ts";

/** The series in play, through all of its throws. Between two series it is the stakes that still stand. */
function seriesOf({ view }: DiceTable): Subject {
  const { number, over } = view.series;
  const isCurrent = (now: Table): boolean => {
    const { series } = dice(now).view;
    return series.number === number && series.over === over;
  };
  return { name: over ? text().afterSeries(number) : text().series(number), isCurrent };
}

function voidSeries(table: DiceTable): Form {
  const about = seriesOf(table);
  const review = async (): Promise<Review> => {
    // The view leaves out the stakes that ride on the ladder.
    const { stakes } = await get<Risk>(`${tablePath(table.id)}/risk`);
    return {
      summary: `${text().forms.void.name}: ${about.name}`,
      details: [staffText().review.stakesBack(money(cents(stakes)))],
    };
  };
  return { ...text().forms.void, about, order: () => ({ type: "void" }), review };
}

function adjustment([of, player = "", amount = ""]: string[]): Order {
  if (!/^[1-9]\d{0,14}$/.test(player)) throw new Refused(localProblem("unknown_player"));
  const [, sign, digits = ""] = /^([+\-−]?)(.*)$/.exec(amount) ?? [];
  const size = typedAmount(digits);
  if (!size) throw new Refused(localProblem("bad_amount"));
  const isNegative = sign === "-" || sign === "−";
  return { type: "adjust", of, player: Number(player), amount: `${isNegative ? "-" : ""}${decimal(size)}` };
}

async function reviewAdjustment(order: Order, table: Table): Promise<Review> {
  const preview = await previewOf(order, table);
  const isStranger = preview.changes.some((change) => !change.in_round);
  return {
    summary: `#${order.of}: ${preview.changes.map(changeInWords).join()}`,
    details: sumsInWords(preview),
    warning: isStranger ? text().forms.stranger : undefined,
  };
}

/** A supervisor's forms at a Dice52 table. */
export function forms(table: DiceTable, inPlay: boolean): Form[] {
  const said = text().forms;
  const fields = [
    { label: words().round, value: lastRound(table, inPlay) },
    { label: said.player },
    { label: said.amount },
  ];
  const adjust = { ...said.adjust, about: wholeTable(table), fields, order: adjustment, review: reviewAdjustment };
  return [voidSeries(table), ...(table.automatic ? [] : [adjust])];
}
