import "./card.css";
import { words } from "../locales/words.ts";
import { type Court, court } from "./court.ts";
import { html, span, svg } from "./dom.ts";
import { animate, offsetTo } from "./motion.ts";
import { pip, type Suit } from "./suits.ts";

/** For each rank, the y coordinates of the pips in the two side columns and in the middle column. */
const pips: Record<string, [sides: number[], middle: number[]]> = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/** Splits a card from the API into rank and suit: TD gives 10 and D. */
const rankAndSuit = (card: string): [rank: string, suit: Suit] => [
  card.charAt(0).replace("T", "10"),
  card.charAt(1) as Suit,
];

export function cardName(card: string): string {
  const [rank, suit] = rankAndSuit(card);
  const names: Record<string, string> = words().ranks;
  return words().card(names[rank] ?? rank, words().suits[suit]);
}

function centre(rank: string, suit: Suit): SVGElement[] {
  if (rank === "A") return [pip(suit, 50, 70, 46)];
  const layout = pips[rank];
  if (!layout) return [court(rank as Court, suit)];
  const column = (x: number, heights: number[]): SVGElement[] => heights.map((y) => pip(suit, x, y, 19, y > 70));
  return [...column(35, layout[0]), ...column(50, layout[1]), ...column(65, layout[0])];
}

function face(rank: string, suit: Suit): SVGElement {
  const squeezed = rank === "10" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = (transform?: string): SVGElement =>
    svg(
      "g",
      { class: "card-index", transform },
      svg("text", { x: 13, y: 25, ...squeezed }, rank),
      pip(suit, 13, 38, 15),
    );
  const attributes = { class: "card-face", viewBox: "0 0 100 140", "aria-hidden": "true" };
  return svg("svg", attributes, ...centre(rank, suit), index(), index("rotate(180 50 70)"));
}

/** A card, face up. Its width is the CSS variable --card. */
export function playingCard(card: string): HTMLElement {
  const [rank, suit] = rankAndSuit(card);
  const attributes = { class: "card", role: "img", "aria-label": cardName(card), "data-card": card, "data-suit": suit };
  return html("span", attributes, span("card-sides", span("card-back"), face(rank, suit)));
}

/** A card as its rank and suit alone, for lists. */
export function smallCard(card: string): HTMLElement {
  const [rank, suit] = rankAndSuit(card);
  const sign = svg("svg", { viewBox: "-11 -11 22 22" }, pip(suit, 0, 0, 20));
  return html(
    "span",
    { class: "small-card", role: "img", "aria-label": cardName(card), "data-suit": suit },
    rank,
    sign,
  );
}

/** Animates a card from the shoe to its position. The card must already be in the DOM there. */
export function slideCard(card: HTMLElement, shoe: Element): Promise<void> {
  const frames = [
    { translate: offsetTo(card, shoe), rotate: "-35deg", scale: 0.7, opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { translate: "0 0", scale: 1 },
  ];
  return animate(card, frames, 380);
}

/** Animates a card sliding from the shoe face down, and then turning over. */
export async function dealCard(card: HTMLElement, shoe: Element): Promise<void> {
  await Promise.all([slideCard(card, shoe), turnCard(card, 300, 330)]);
}

/** Animates a card turning over. The card must already be face up in the DOM. */
export function turnCard(card: HTMLElement, duration: number, delay = 0): Promise<void> {
  const frames = ["rotateY(180deg)", "rotateY(90deg) scale(1.14)", "rotateY(0)"].map((transform) => ({ transform }));
  return animate(card.firstElementChild ?? card, frames, duration, { delay, easing: "ease-in-out" });
}

/** Returns face-down cards. Each has its index in the CSS variable --i. */
export const cardBacks = (count: number): HTMLElement[] =>
  Array.from({ length: count }, (_, i) => {
    const back = span("card", span("card-back"));
    back.style.setProperty("--i", String(i));
    return back;
  });
