import "./pit.css";
import { BetCountdown } from "../../kit/countdown.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { playSound } from "../../kit/sound.ts";
import { cents, money } from "../../locales/format.ts";
import { millisecondsUntil } from "../../model/clock.ts";
import type { DicePlayerView } from "../../wire.ts";
import { callOf, hintOf, mayThrow } from "./calls.ts";
import { cube, tumble } from "./die.ts";
import { text } from "./locales/text.ts";
import { type DiceTable, totalOf } from "./table.ts";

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
  readonly dice = html("div", { class: "pit-dice", "aria-hidden": "true" }, cube(5), cube(3));
  readonly #countdown = new BetCountdown();
  /** The countdown ring around the Throw button. */
  readonly #throwTime = setAttributes(new BetCountdown(), { "aria-hidden": "true" });
  readonly #throw: HTMLElement;
  readonly #call = span("pit-call");
  readonly #hint = html("p", { class: "pit-hint" });
  readonly #win = div("pit-win");
  readonly #latest = div("pit-latest");
  readonly #secured = html("b", { "data-meter": "secured" });
  #shownThrow = "";
  #winTimer = 0;

  constructor(throwDice: (button: HTMLElement) => void) {
    this.#throw = html(
      "button",
      { type: "button", class: "throw", hidden: true, onclick: () => throwDice(this.#throw) },
      text().throw,
    );
    const facts = div("pit-facts", this.#latest, span("pit-secured", `${text().secured} `, this.#secured));
    const words = div("pit-words", this.#call, this.#hint, this.#win);
    this.element = div("pit", this.dice, words, div("pit-turn", this.#countdown, this.#throwTime, this.#throw), facts);
  }

  /** Resolves once new dice have come to rest. */
  async showDice({ view, round, rules, closes_at }: DiceTable, skipAnimation: boolean): Promise<void> {
    this.#countdown.run(closes_at, view.series.started ? rules.between_throws_seconds : rules.betting_seconds);
    const thrown = view.throw.dice.length ? view.throw.dice : undefined;
    const key = thrown ? `${round} ${view.throw.no_rolls + view.throw.taken_back}` : "";

    if (key === this.#shownThrow && !skipAnimation) return;
    this.#shownThrow = key;
    const cubes = (thrown ?? view.latest[0] ?? [5, 3]).map(cube);
    setChildren(this.dice, ...cubes);
    if (!thrown || skipAnimation) return;
    this.#throw.hidden = true;
    this.#throwTime.run(undefined, 1);
    setText(this.#call, text().phases.throwing);
    setText(this.#hint, "");
    playSound("dice");
    await Promise.all(cubes.map(tumble));
  }

  show(table: DiceTable, you: DicePlayerView): void {
    setAttributes(this.element, { "data-phase": table.phase });
    setText(this.#call, callOf(table, you));
    setText(this.#hint, hintOf(table, you));
    setText(this.#secured, money(cents(you.secured)));
    setChildren(this.#latest, latestThrows(table.view.latest));
    const appears = this.#throw.hidden && mayThrow(table, you);
    this.#throw.hidden = !mayThrow(table, you);
    const { by } = table.view.throw;
    if (this.#throw.hidden) this.#throwTime.run(undefined, 1);
    else if (appears && by) this.#throwTime.run(by, millisecondsUntil(by) / 1000);
    // The shooter has only seconds, so the button takes the focus, unless they are typing or have a panel open.
    if (appears && !document.activeElement?.closest(".field, dialog")) this.#throw.focus();
  }

  showWin(title: string, amount: string, isGain: boolean): void {
    setAttributes(this.#win, { "data-gain": isGain });
    setChildren(this.#win, `${title} `, html("b", {}, amount));
    clearTimeout(this.#winTimer);
    this.#winTimer = setTimeout(() => setChildren(this.#win), winShownFor);
  }
}
