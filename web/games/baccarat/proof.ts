import type { Difference, Draw, Verdict } from "../../model/proof/check.ts";
import type { FairShownRound, LiveRecord, PuntoShown } from "../../wire.ts";
import { nextSide, sides } from "./coup.ts";

const longestCoup = 6;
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

/** Takes the cards of a voided round, and returns as much of each hand as was shown. */
function takeVoided(shoe: string[], sixScanner: boolean, shown: PuntoShown): PuntoShown {
  const { player, banker } = takeCoup([...shoe], sixScanner);
  shoe.splice(0, Math.min(longestCoup, countOf(shown) + (shown.face_down ?? 0)));
  return { player: player.slice(0, shown.player.length), banker: banker.slice(0, shown.banker.length) };
}

function firstDifference(round: string, shown: PuntoShown, due: PuntoShown): Difference | undefined {
  return [0, 1, 2, 3]
    .flatMap((place) => sides.map((side) => ({ round, shown: shown[side][place] ?? "", due: due[side][place] ?? "" })))
    .find((card) => card.shown !== card.due);
}

/** Deals the shuffle again by the rules, so a card that went to the wrong hand differs too. */
export function checkShoe(terms: string, draw: Draw, rounds: FairShownRound[]): Verdict {
  const [, decks, burn, cut, sixScanner] =
    /^\S+ decks=([1-8]) burn=(true|false) cut=([1-9]\d*)( procedure=six-scanner)?$/.exec(terms) ?? [];
  if (!decks || Number(cut) < longestCoup || Number(cut) > Number(decks) * deck.length - 11) return {};
  const shoe = shuffled(Number(decks), draw);
  if (burn === "true") shoe.splice(0, 1 + Math.min(10, ranks.indexOf(shoe[0]?.charAt(0) ?? "") + 1));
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
