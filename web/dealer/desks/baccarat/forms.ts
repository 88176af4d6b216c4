import { asLiveTable, type LiveTable } from "../../../games/baccarat/table.ts";
import { words } from "../../../locales/words.ts";
import type { Table } from "../../../wire.ts";
import type { Form, Review, StaffMove } from "../../desk.ts";
import { lastRound } from "../../floor.ts";
import { text as staffText } from "../../locales/text.ts";
import { previewInWords, previewOf } from "../../review.ts";
import { totalStakes } from "../../stakes.ts";
import { currentOrNextRound, wholeTable } from "../../subject.ts";
import { text } from "./locales/text.ts";
import { inPlay, resultOfHands } from "./steps.ts";

const cardsIn = (written = ""): string[] => written.split(/[\s,]+/).filter(Boolean);

const roundField = (table: Table): { label: string; value: string } => ({
  label: words().round,
  value: lastRound(table, inPlay(table)),
});

function voidInPlay(table: Table): Form {
  const subject = currentOrNextRound(table, inPlay);
  const review = (_: StaffMove, now: Table): Review => ({
    summary: `${text().forms.void.name}: #${now.round}`,
    details: [staffText().review.stakesBack(totalStakes(asLiveTable(now).view.crowd))],
  });
  return { ...text().forms.void, subject, move: () => ({ type: "void" }), review };
}

function correctPaid(table: Table): Form {
  const labels = text().forms;
  const review = async (move: StaffMove): Promise<Review> => {
    // The preview comes first. It refuses cards that are invalid or break the drawing rules, so only real hands are
    // described.
    const money = previewInWords(await previewOf(move, table));
    return { summary: `#${move.of}: ${resultOfHands(move.player as string[], move.banker as string[])}`, ...money };
  };
  return {
    ...labels.correct,
    subject: wholeTable(table),
    fields: [roundField(table), { label: labels.playersCards }, { label: labels.bankersCards }],
    move: ([of, player, banker]) => ({ type: "correct", of, player: cardsIn(player), banker: cardsIn(banker) }),
    review,
  };
}

function voidPaid(table: Table): Form {
  const review = async (move: StaffMove): Promise<Review> => ({
    summary: `#${move.of}: ${words().allStakesBack}`,
    ...previewInWords(await previewOf(move, table)),
  });
  return {
    ...text().forms.voidPaid,
    subject: wholeTable(table),
    fields: [roundField(table)],
    // An empty id would void the round in play, so an empty field sends an id that the server refuses.
    move: ([of]) => ({ type: "void", of: of || "?" }),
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
    { ...text().forms[sideBets], subject: wholeTable(table), move: () => ({ type: sideBets }) },
  ];
}
