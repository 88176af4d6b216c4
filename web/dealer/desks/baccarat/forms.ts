import { type LiveTable, live } from "../../../games/baccarat/table.ts";
import { words } from "../../../locales/words.ts";
import type { Table } from "../../../wire.ts";
import type { Form, Order, Review } from "../../desk.ts";
import { lastRound } from "../../floor.ts";
import { text as staffText } from "../../locales/text.ts";
import { previewInWords, previewOf } from "../../review.ts";
import { totalStakes } from "../../stakes.ts";
import { roundAhead, wholeTable } from "../../subject.ts";
import { text } from "./locales/text.ts";
import { inPlay, resultOfHands } from "./steps.ts";

const cardsIn = (written = ""): string[] => written.split(/[\s,]+/).filter(Boolean);

const roundField = (table: Table): { label: string; value: string } => ({
  label: words().round,
  value: lastRound(table, inPlay(table)),
});

function voidInPlay(table: Table): Form {
  const about = roundAhead(table, inPlay);
  const review = (_: Order, now: Table): Review => ({
    summary: `${text().forms.void.name}: #${now.round}`,
    details: [staffText().review.stakesBack(totalStakes(live(now).view.crowd))],
  });
  return { ...text().forms.void, about, order: () => ({ type: "void" }), review };
}

function correctPaid(table: Table): Form {
  const said = text().forms;
  const review = async (order: Order): Promise<Review> => {
    // The server reads the cards first, so only real hands that follow the drawing rules are put into words.
    const details = previewInWords(await previewOf(order, table));
    return { summary: `#${order.of}: ${resultOfHands(order.player as string[], order.banker as string[])}`, details };
  };
  return {
    ...said.correct,
    about: wholeTable(table),
    fields: [roundField(table), { label: said.playersCards }, { label: said.bankersCards }],
    order: ([of, player, banker]) => ({ type: "correct", of, player: cardsIn(player), banker: cardsIn(banker) }),
    review,
  };
}

function voidPaid(table: Table): Form {
  const review = async (order: Order): Promise<Review> => ({
    summary: `#${order.of}: ${words().allStakesBack}`,
    details: previewInWords(await previewOf(order, table)),
  });
  return {
    ...text().forms.voidPaid,
    about: wholeTable(table),
    fields: [roundField(table)],
    // An empty id would mean the round in play.
    order: ([of]) => ({ type: "void", of: of || "?" }),
    review,
  };
}

/** A supervisor's forms at a baccarat table. */
export function forms(table: LiveTable): Form[] {
  const sideBets = table.view.side_bets_suspended ? "resume-side-bets" : "suspend-side-bets";
  return [
    ...(inPlay(table) ? [voidInPlay(table)] : []),
    ...(table.automatic ? [] : [correctPaid(table)]),
    voidPaid(table),
    { ...text().forms[sideBets], about: wholeTable(table), order: () => ({ type: sideBets }) },
  ];
}
