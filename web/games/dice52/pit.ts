import "./latest.css";
import "./pit.css";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { playSound } from "../../kit/sound.ts";
import { winInWords } from "../../kit/win-words.ts";
import { cents, money } from "../../locales/format.ts";
import { isAwaiting } from "../../model/table.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import { callOf, hintOf } from "./calls.ts";
import { cube, tumble } from "./die.ts";
import { text } from "./locales/text.ts";
import { type DiceModel, ownView, shownTable } from "./model.ts";
import { totalOf } from "./table.ts";
import { Turn } from "./turn.ts";

/** How long a win stays in the place of the hint, in milliseconds. */
const winShownFor = 2600;

/** The totals of some throws, newest first. */
export function latestThrows(throws: number[][]): HTMLElement {
  const marks = throws.map((thrown) =>
    html("span", { "data-total": totalOf(thrown), title: thrown.join(" + ") }, String(totalOf(thrown))),
  );
  const description = `${text().latest}: ${throws.map(totalOf).join(", ")}`;
  return html("div", { class: "latest", role: "img", "aria-label": description }, ...marks);
}

/**
 * The area where the dice land. It also has the announcement, the countdown, the Throw button, the latest throws and
 * the winnings that the player has secured.
 */
export class Pit {
  readonly element: HTMLElement;
  readonly dice = html("div", { class: "pit-dice", "aria-hidden": "true" });
  readonly #turn: Turn;
  readonly #call = span("pit-call");
  readonly #hint = html("p", { class: "pit-hint" });
  readonly #win = div("pit-win");
  readonly #latest = div("pit-latest");
  readonly #secured = html("b", { "data-meter": "secured" });
  #shownDice = "";
  /** While the dice roll, the model still has the previous throw, so `render` must not draw it. */
  #isRolling = false;
  #winTimer = 0;

  /** `ladder` takes the place of the announcement while it is shown. */
  constructor(ladder: HTMLElement, throwDice: (button: HTMLElement) => void) {
    this.#turn = new Turn(throwDice);
    const facts = div("pit-facts", this.#latest, span("pit-secured", `${text().secured} `, this.#secured));
    const words = div("pit-words", this.#call, this.#hint, this.#win);
    this.element = div("pit", this.dice, words, ladder, this.#turn.element, facts);
  }

  /** Throws the dice, and resolves once they have come to rest. */
  async roll(from: DiceModel, thrown: number[]): Promise<void> {
    this.#isRolling = true;
    this.#turn.show(from.table, ownView(from), true);
    setText(this.#call, text().phases.throwing);
    setText(this.#hint, "");
    playSound("dice");
    await Promise.all(this.#lay(thrown).map(tumble));
    this.#isRolling = false;
  }

  render(model: DiceModel): void {
    if (this.#isRolling) return;
    const table = shownTable(model);
    const you = ownView(model);
    const { throw: thrown, latest } = table.view;
    // Before a throw, the dice of the previous one stay on the felt. A new table shows an arbitrary pair.
    const lying = thrown.dice.length > 0 ? thrown.dice : (latest[0] ?? [5, 3]);
    if (lying.join() !== this.#shownDice) this.#lay(lying);
    setAttributes(this.element, { "data-phase": table.phase });
    setText(this.#call, callOf(table, you));
    setText(this.#hint, hintOf(table, you));
    setText(this.#secured, money(cents(you.secured)));
    setChildren(this.#latest, latestThrows(latest));
    this.#turn.show(table, you, isAwaiting(model, "ready", "throw"));
  }

  showWin(bets: SettledBet[]): void {
    const { title, amount } = winInWords(bets);
    setAttributes(this.#win, { "data-gain": winOf(bets).isGain });
    setChildren(this.#win, `${title} `, html("b", {}, amount));
    clearTimeout(this.#winTimer);
    this.#winTimer = setTimeout(() => setChildren(this.#win), winShownFor);
  }

  #lay(pips: number[]): HTMLElement[] {
    const cubes = pips.map(cube);
    this.#shownDice = pips.join();
    setChildren(this.dice, ...cubes);
    return cubes;
  }
}
