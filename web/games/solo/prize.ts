import "./prize.css";
import { playingCard } from "../../kit/card.ts";
import { div, html, setText, span } from "../../kit/dom.ts";
import { type Level, levelName, suitOf } from "../../kit/jackpot.ts";
import { countUp } from "../../kit/motion.ts";
import { type Cents, money } from "../../locales/format.ts";
import { text } from "./locales/text.ts";

const coinCount = 36;

/** Adds a won jackpot to `parent`, with falling coins and an amount that counts up. Its button takes the focus. */
export function showPrize(parent: HTMLElement, level: Level, prize: Cents, playOn: () => void): void {
  const matches = [1, 2, 3].map(() => playingCard(`A${suitOf(level)}`));
  const title = html("h3", {}, text().levelWon(levelName(level)));
  const amount = html("b");
  const button = html("button", { type: "button", class: "button primary", onclick: playOn }, text().playOn);
  const coins = Array.from({ length: coinCount }, (_, i) => coin(i));
  parent.append(div("coins", ...coins), div("bonus-prize", div("bonus-match", ...matches), title, amount, button));
  button.focus();
  void countUp(0, prize, 1400, (shown) => setText(amount, money(shown)));
}

function coin(number: number): HTMLElement {
  const element = span("");
  // Steps of the golden ratio scatter the coins evenly across the screen.
  element.style.setProperty("--across", String((number * 0.618) % 1));
  element.style.setProperty("--late", String(number / coinCount));
  return element;
}
