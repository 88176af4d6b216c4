// The dealer's announcements, which are both shown and spoken.

import { cardName } from "../../kit/card.ts";
import { type Child, html } from "../../kit/dom.ts";
import { words } from "../../locales/words.ts";
import type { PuntoHand } from "../../wire.ts";
import { type Side, sideAt, sides } from "./coup.ts";
import { text } from "./locales/text.ts";
import { betName, type LiveTable } from "./table.ts";

type Hands = Record<Side, PuntoHand>;

export function resultOf(winner: Side | "tie" | undefined, { player, banker }: Hands): string {
  if (!winner) return "";
  if (winner === "tie") return text().tieAt(player.total);
  const higher = Math.max(player.total, banker.total);
  const lower = Math.min(player.total, banker.total);
  return text().winsBy(text().wins[winner], higher, lower);
}

export const handsInWords = (hands: Hands): string =>
  sides.map((side) => `${betName(side)}: ${hands[side].cards.map(cardName).join(", ")}.`).join(" ");

/** Returns the dealer's announcement for the round's current state, such as "No more bets". */
export function callOf({ phase, view, automatic, dealer, floor, rules }: LiveTable): string {
  const { phases } = text();
  if (phase === "betting" && floor.no_video) return words().floor.noVideo;
  if (phase === "paid") return resultOf(view.result.winner, view);
  if (phase === "ready" && view.shoe.burnt > 0) return text().burnt(view.shoe.burnt);
  if (phase === "waiting" && !automatic && !dealer) return text().waitingForDealer;
  const { place = 0, squeeze, command } = view.next;
  const side = sideAt(place);
  if (squeeze) return text().squeezing[side];
  // At a 6 Scanner table, places 5 and 6 always get a card. A hand draws only if that card is then revealed.
  const isDrawn = command === "reveal" || rules.procedure !== "six-scanner";
  if (place > 4 && view.banker.cards.length >= 2 && isDrawn) return text().draws[side];
  return (phases as Record<string, string>)[phase] ?? "";
}

/** Says that the stakes of a voided round have come back, and why. For any other round it is empty. */
export const voidNote = (reason: string | undefined): Child[] =>
  reason ? [`${words().allStakesBack} · `, html("bdi", {}, reason)] : [];
