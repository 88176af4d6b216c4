import { resultOf } from "../../../games/baccarat/calls.ts";
import { sideAt, totalOf } from "../../../games/baccarat/coup.ts";
import { text as playersText } from "../../../games/baccarat/locales/text.ts";
import type { LiveTable } from "../../../games/baccarat/table.ts";
import type { Table } from "../../../wire.ts";
import type { Step } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { text } from "./locales/text.ts";
import { isReading } from "./shoe-reader.ts";

export const inPlay = ({ phase }: Pick<Table, "phase">): boolean => ["betting", "accepting", "dealing"].includes(phase);

/** Reads a hand from cards as a person types them, such as "10d". */
function typedHand(typed: string[]): { cards: string[]; total: number } {
  const cards = typed.map((card) => card.toUpperCase().replace("10", "T"));
  return { cards, total: totalOf(cards) };
}

export function resultOfHands(playersCards: string[], bankersCards: string[]): string {
  const player = typedHand(playersCards);
  const banker = typedHand(bankersCards);
  const lead = player.total - banker.total;
  if (lead === 0) return resultOf("tie", { player, banker });
  return resultOf(lead > 0 ? "player" : "banker", { player, banker });
}

function dealingStep(table: LiveTable): Step {
  const { view, rules } = table;
  const labels = text().steps;
  const { command, place = 0, squeeze, carried } = view.next;
  if (command === "confirm") {
    return {
      prompt: resultOfHands(view.player.cards, view.banker.cards),
      hint: labels.check,
      primary: { name: staffText().steps.confirm, move: { type: "confirm" } },
    };
  }
  const side = sideAt(place);
  const show = (squeeze ? labels.squeeze : labels.turn)(side, Math.floor((place - 1) / 2));
  if (command === "reveal") {
    return { prompt: show, hint: labels.thenReveal, primary: { name: labels.reveal, move: { type: "reveal" } } };
  }
  if (view.reader.waiting?.includes(place) && isReading(table)) {
    return { prompt: text().reader.followShoe, hint: text().reader.facesFollow, expectsEntry: true };
  }
  if (!rules.scanner && view.face_down.length === 4 && view.face_down.includes(place)) {
    return { prompt: labels.dealFour, hint: `${show}. ${labels.thenEnter}`, expectsEntry: true };
  }
  if (view.face_down.includes(place)) return { prompt: show, hint: labels.thenEnter, expectsEntry: true };
  const hint = rules.procedure === "standard" ? undefined : labels.faceDown;
  if (rules.procedure === "six-scanner") {
    return carried
      ? { prompt: labels.carriedTo(place), hint: labels.carriedHint, expectsEntry: true }
      : { prompt: labels.cardToPlace(place), hint, expectsEntry: true };
  }
  const prompt = (place > 4 ? labels.thirdTo : labels.cardTo)[side];
  return { prompt, hint: isReading(table) ? (hint ?? text().reader.itEnters) : hint, expectsEntry: true };
}

export function stepOf(table: LiveTable): Step {
  const labels = text().steps;
  const { phase, view } = table;
  const open = { name: staffText().steps.open, move: { type: "open" } };
  if (phase === "betting") return { prompt: staffText().steps.betting, hint: staffText().steps.bettingHint };
  if (phase === "accepting") return { prompt: staffText().steps.accepting, hint: staffText().steps.acceptingHint };
  if (phase === "dealing") return dealingStep(table);
  if (view.shoe.finished) {
    return {
      prompt: labels.shuffle,
      hint: labels.shuffleHint,
      primary: { name: labels.shoeIsIn, move: { type: "new-shoe" } },
    };
  }
  if (phase === "shuffling") return { prompt: labels.burnCard, expectsEntry: true };
  if (phase === "ready" && view.shoe.burnt > 0) {
    return { prompt: labels.burn(view.shoe.burnt), hint: labels.burnHint, primary: open };
  }
  if (view.shoe.cut_card_out) return { prompt: playersText().lastRound, primary: open };
  return { prompt: open.name, hint: view.result.void_reason ?? resultOf(view.result.winner, view), primary: open };
}
