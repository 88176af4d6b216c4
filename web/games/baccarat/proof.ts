import type { Difference, Draw, Verdict } from "../../kit/proof/check.ts";
import type { FairShownRound, PuntoHand, PuntoShown } from "../../wire.ts";
import { nextSide, sides } from "./coup.ts";

const ranks = "A23456789TJQK";
const deck = [..."CDHS"].flatMap((suit) => [...ranks].map((rank) => rank + suit));

function shuffled(decks: number, draw: Draw): string[] {
  const cards = Array.from({ length: decks }, () => deck).flat();
  for (let i = 0; i < cards.length - 1; i++) {
    const j = i + draw(cards.length - i);
    [cards[i], cards[j]] = [cards[j] ?? "", cards[i] ?? ""];
  }
  return cards;
}

/** Takes a coup from the front of a shoe, or as much of one as `most` cards make. */
function takeCoup(shoe: string[], most: number): PuntoShown {
  const coup: PuntoShown = { player: [], banker: [] };
  for (let side = nextSide(coup); side && most-- > 0; side = nextSide(coup)) coup[side].push(...shoe.splice(0, 1));
  return coup;
}

function firstDifference(round: string, shown: PuntoShown, due: PuntoShown): Difference | undefined {
  return [0, 1, 2, 3]
    .flatMap((place) => sides.map((side) => ({ round, shown: shown[side][place] ?? "", due: due[side][place] ?? "" })))
    .find((card) => card.shown !== card.due);
}

/** Deals the shuffle again by the rules, so a card that went to the wrong hand differs too. */
export function checkShoe(terms: string, draw: Draw, rounds: FairShownRound[]): Verdict {
  const [, decks, burn, cut] = /^\S+ decks=([1-8]) burn=(true|false) cut=([1-9]\d*)$/.exec(terms) ?? [];
  if (!decks || Number(cut) < 6 || Number(cut) > Number(decks) * deck.length - 11) return {};
  const shoe = shuffled(Number(decks), draw);
  if (burn === "true") shoe.splice(0, 1 + Math.min(10, ranks.indexOf(shoe[0]?.charAt(0) ?? "") + 1));
  const unburnt = shoe.length;
  for (const round of rounds) {
    const shown = round.shown as PuntoShown;
    const most = round.void ? shown.player.length + shown.banker.length : 6;
    const differs = firstDifference(round.round, shown, takeCoup(shoe, shoe.length < Number(cut) ? 0 : most));
    if (differs) return { differs };
  }
  return { checked: unburnt - shoe.length };
}

export function shownIn(record: unknown): PuntoShown | undefined {
  const { player, banker } = record as Partial<Record<"player" | "banker", PuntoHand>>;
  return player?.cards.length && banker ? { player: player.cards, banker: banker.cards } : undefined;
}
