import "./chip.css";
import { type Cents, chipValue, isWholeCoins, scaled } from "../locales/format.ts";
import { html, svg } from "./dom.ts";

/** Every chip value, from the smallest to the largest, with its colour. The values are those of the base currency. */
const denominations: [value: Cents, colour: string][] = [
  [1, "#8a6a4a"],
  [10, "#5f7f95"],
  [50, "#c2568c"],
  [1_00, "#6b7480"],
  [5_00, "#c62631"],
  [10_00, "#1f62c4"],
  [25_00, "#15854a"],
  [100_00, "#1b1d22"],
  [500_00, "#6f36ad"],
  [1000_00, "#c98f0a"],
  [5000_00, "#b5501b"],
  [25_000_00, "#0b8488"],
  [100_000_00, "#8c1a45"],
  [1_000_000_00, "#33408f"],
];

const chipsInTray = 6;
const tallestStack = 5;
/** The most characters that can be read on a small chip. */
const longestChipLabel = 3;

/** Returns the chips in the player's currency. */
const ownChips = (): [value: Cents, colour: string][] =>
  denominations.flatMap(([value, colour]) => (isWholeCoins(scaled(value)) ? [[scaled(value), colour]] : []));

const largestIn = (amount: Cents): [Cents, string] =>
  ownChips().findLast(([value]) => value <= amount) ?? [amount, "#8a6a4a"];

/** Returns the chip values for a table's tray: its minimum bet, and then the next larger chips up to its maximum. */
export function chipsFor(least: Cents, most: Cents): Cents[] {
  const above = ownChips()
    .map(([value]) => value)
    .filter((value) => value > least && value <= most);
  return [least, ...above].slice(0, chipsInTray);
}

/** A chip seen from above. Its width is the CSS variable --chip. */
export function chip(value: Cents, label: string = chipValue(value)): SVGElement {
  const circle = (className: string, r: number): SVGElement => svg("circle", { class: className, r, pathLength: 48 });
  const text = svg("text", { "font-size": Math.min(36, 88 / Math.max(label.length, 1)), y: "0.35em" }, label);
  const rings = [
    circle("clay", 50),
    circle("spots", 44),
    circle("groove", 35.5),
    circle("inlay", 31),
    circle("edge", 49),
  ];
  return svg(
    "svg",
    { class: "chip", viewBox: "-50 -50 100 100", color: largestIn(value)[1], "aria-hidden": "true" },
    ...rings,
    text,
  );
}

/**
 * Draws an amount as a stack of chips, with the largest on top. The top chip is labelled with the whole amount. An
 * amount that is too long for it goes on a tag.
 */
export function chipStack(amount: Cents): HTMLElement {
  const values: Cents[] = [];
  let rest = amount;
  while (rest > 0 && values.length < tallestStack) {
    const [value] = largestIn(rest);
    values.unshift(value);
    rest -= value;
  }
  const label = chipValue(amount);
  const isTagged = label.length > longestChipLabel;
  const chips = values.map((value, level) => {
    const piece = chip(value, level === values.length - 1 && !isTagged ? label : "");
    piece.style.setProperty("--level", String(level));
    return piece;
  });
  const tag = isTagged && html("span", { class: "stack-tag", "aria-hidden": "true" }, label);
  return html("span", { class: "stack" }, ...chips, tag);
}
