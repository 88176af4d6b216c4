import type { Difference, Draw, Verdict } from "../../model/proof/check.ts";
import type { FairShownRound, LiveRecord, PuntoShown } from "../../wire.ts";
import { nextSide, sides } from "./coup.ts";

const longestCoup = 6;
const ranks = "A23456789TJQK";
const deck = [..."CDHS"].flatMap((suit) => [...ranks].map((rank) => rank + suit));

/** A Fisher-Yates shuffle, with the same draws as the server's. */
function shuffled(decks: number, draw: Draw): string[] {
  const cards = Array.from({ length: decks }, () => deck).flat();
  for (let i = 0; i < cards.length - 1; i++) {
    const j = i + draw(cards.length - i);
    const drawn = cards[j] ?? "";
    cards[j] = cards[i] ?? "";
    cards[i] = drawn;
  }
  return cards;
}

const countOf = (coup: PuntoShown): number => coup.player.length + coup.banker.length;

/** Takes a coup from the front of a shoe. At 6 Scanner, Banker's third card is the sixth even if Player stands. */
function takeCoup(shoe: string[], sixScanner: boolean): PuntoShown {
  const coup: PuntoShown = { player: [], banker: [] };
  for (let side = nextSide(coup); side; side = nextSide(coup)) {
    const skipsFifth = sixScanner && side === "banker" && countOf(coup) === 4;
    coup[side].push(...shoe.splice(skipsFifth ? 1 : 0, 1));
  }
  return coup;
}

/**
 * Removes a voided round's cards from the shoe. It returns each hand as the rules deal it, cut to the length that was
 * shown.
 */
function takeVoided(shoe: string[], sixScanner: boolean, shown: PuntoShown): PuntoShown {
  const { player, banker } = takeCoup([...shoe], sixScanner);
  shoe.splice(0, Math.min(longestCoup, countOf(shown) + (shown.face_down ?? 0)));
  return { player: player.slice(0, shown.player.length), banker: banker.slice(0, shown.banker.length) };
}

function firstDifference(round: string, shown: PuntoShown, due: PuntoShown): Difference | undefined {
  // A fourth card is never due, so one that was shown is a difference too.
  for (const index of [0, 1, 2, 3]) {
    for (const side of sides) {
      const card = { round, shown: shown[side][index] ?? "", due: due[side][index] ?? "" };
      if (card.shown !== card.due) return card;
    }
  }
  return undefined;
}

/** Repeats the shuffle and deals it by the drawing rules, so it also finds a card that went to the wrong hand. */
export function checkShoe(terms: string, draw: Draw, rounds: FairShownRound[]): Verdict {
  const [, decks, burn, cut, sixScanner] =
    /^\S+ decks=([1-8]) burn=(true|false) cut=([1-9]\d*)( procedure=six-scanner)?$/.exec(terms) ?? [];
  if (!decks || Number(cut) < longestCoup || Number(cut) > Number(decks) * deck.length - 11) return {};
  const shoe = shuffled(Number(decks), draw);
  if (burn === "true") {
    // The first card is burnt, and then as many more as its rank. Court cards count as ten.
    const rank = ranks.indexOf(shoe[0]?.charAt(0) ?? "") + 1;
    shoe.splice(0, 1 + Math.min(10, rank));
  }
  let checked = 0;
  for (const round of rounds) {
    const shown = round.shown as PuntoShown;
    const faceDown = shown.face_down ?? 0;
    if (faceDown < 0 || (faceDown > 0 && (!round.void || countOf(shown) + faceDown > longestCoup))) return {};
    const take = (): PuntoShown =>
      round.void ? takeVoided(shoe, Boolean(sixScanner), shown) : takeCoup(shoe, Boolean(sixScanner));
    const due = shoe.length < Number(cut) ? { player: [], banker: [] } : take();
    const differs = firstDifference(round.round, shown, due);
    checked += countOf(due);
    if (differs) return { differs };
  }
  return { checked };
}

export function shownIn(record: unknown): PuntoShown | undefined {
  const { player, banker, face_down } = record as Partial<LiveRecord>;
  const shown = { player: player?.cards ?? [], banker: banker?.cards ?? [], face_down };
  return countOf(shown) || face_down ? shown : undefined;
}
