import { resultOf } from "../../../games/baccarat/calls.ts";
import { sideAt, totalOf } from "../../../games/baccarat/coup.ts";
import { text as playersText } from "../../../games/baccarat/locales/text.ts";
import type { LiveTable } from "../../../games/baccarat/table.ts";
import type { Table } from "../../../wire.ts";
import type { Step } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { text } from "./locales/text.ts";

export const inPlay = ({ phase }: Pick<Table, "phase">): boolean => phase === "betting" || phase === "dealing";

/** Takes cards as a person types them. */
export function resultOfHands(playersCards: string[], bankersCards: string[]): string {
  const [player, banker] = [playersCards, bankersCards].map((typed) => {
    const cards = typed.map((card) => card.toUpperCase().replace("10", "T"));
    return { cards, total: totalOf(cards) };
  });
  if (!player || !banker) return "";
  const lead = player.total - banker.total;
  return resultOf(lead === 0 ? "tie" : lead > 0 ? "player" : "banker", { player, banker });
}

function dealingStep({ view, rules }: LiveTable): Step {
  const [said, { command, place = 0, squeeze, carried }] = [text().steps, view.next];
  if (command === "confirm") {
    return {
      say: resultOfHands(view.player.cards, view.banker.cards),
      hint: said.check,
      go: { name: staffText().steps.confirm, order: { type: "confirm" } },
    };
  }
  const side = sideAt(place);
  const show = (squeeze ? said.squeeze : said.turn)(side, Math.floor((place - 1) / 2));
  if (command === "reveal")
    return { say: show, hint: said.thenReveal, go: { name: said.reveal, order: { type: "reveal" } } };
  if (view.face_down.length === 4 && view.face_down.includes(place))
    return { say: said.dealFour, hint: `${show}. ${said.thenEnter}`, enters: true };
  if (view.face_down.includes(place)) return { say: show, hint: said.thenEnter, enters: true };
  const hint = rules.procedure === "standard" ? undefined : said.faceDown;
  if (rules.procedure === "six-scanner")
    return carried
      ? { say: said.carriedTo(place), hint: said.carriedHint, enters: true }
      : { say: said.cardToPlace(place), hint, enters: true };
  return { say: (place > 4 ? said.thirdTo : said.cardTo)[side], hint, enters: true };
}

export function stepOf(table: LiveTable): Step {
  const [said, { phase, view }] = [text().steps, table];
  const open = { name: staffText().steps.open, order: { type: "open" } };
  if (phase === "betting") return { say: staffText().steps.betting, hint: staffText().steps.bettingHint };
  if (phase === "dealing") return dealingStep(table);
  if (view.shoe.finished)
    return { say: said.shuffle, hint: said.shuffleHint, go: { name: said.shoeIsIn, order: { type: "new-shoe" } } };
  if (phase === "shuffling") return { say: said.burnCard, enters: true };
  if (phase === "ready" && view.shoe.burnt > 0)
    return { say: said.burn(view.shoe.burnt), hint: said.burnHint, go: open };
  if (view.shoe.cut_card_out) return { say: playersText().lastRound, go: open };
  return { say: open.name, hint: view.result.void_reason ?? resultOf(view.result.winner, view), go: open };
}
