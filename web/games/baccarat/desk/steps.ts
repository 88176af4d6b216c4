import type { Step } from "../../../dealer/desk.ts";
import { text as staffText } from "../../../dealer/locales/text.ts";
import { resultOf } from "../calls.ts";
import { sideAt, totalOf } from "../coup.ts";
import { text as playersText } from "../locales/text.ts";
import type { LiveTable } from "../table.ts";
import { text } from "./locales/text.ts";

function dealingStep({ view, rules }: LiveTable): Step {
  const [said, { command, place = 0, squeeze, carried }] = [text().steps, view.next];
  if (command === "confirm") {
    const lead = totalOf(view.player.cards) - totalOf(view.banker.cards);
    const winner = lead === 0 ? "tie" : lead > 0 ? "player" : "banker";
    return {
      say: resultOf(winner, view),
      hint: said.check,
      go: { name: staffText().steps.confirm, order: { type: "confirm" } },
    };
  }
  const side = sideAt(place);
  const show = (squeeze ? said.squeeze : said.turn)(side, Math.floor((place - 1) / 2));
  if (command === "reveal")
    return { say: show, hint: said.thenReveal, go: { name: said.reveal, order: { type: "reveal" } } };
  if (view.face_down.includes(place)) return { say: show, hint: said.thenEnter, enters: true };
  const hint = rules.procedure === "standard" ? undefined : said.faceDown;
  if (rules.procedure === "six-scanner")
    return { say: carried ? said.carriedTo(place) : said.cardToPlace(place), hint, enters: true };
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
