import "./turn.css";
import { BetCountdown } from "../../kit/countdown.ts";
import { div, html, setAttributes } from "../../kit/dom.ts";
import { millisecondsUntil } from "../../model/clock.ts";
import type { DicePlayerView } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { mayEndBetting, mayThrow } from "./model.ts";
import type { DiceTable } from "./table.ts";

/** The countdowns to the close and to the throw, and the shooter's Throw button. */
export class Turn {
  readonly element: HTMLElement;
  readonly #betting = new BetCountdown();
  readonly #throwing = new BetCountdown({ isSilent: true, describe: (seconds) => text().secondsToThrow(seconds) });
  /** The button is never removed from the page, so that it keeps the keyboard focus from one throw to the next. */
  readonly #throw = html("button", { type: "button", class: "throw" }, text().throw);
  #throwDeadline: string | undefined;

  constructor(throwDice: (button: HTMLElement) => void) {
    this.#throw.addEventListener("click", () => {
      if (this.#throw.getAttribute("aria-disabled") === "false") throwDice(this.#throw);
    });
    this.element = div("pit-turn", this.#betting, setAttributes(this.#throwing, { "data-throw": true }), this.#throw);
  }

  /** `isSent` is true while the server has not answered the player's throw, and while the dice are rolling. */
  show(table: DiceTable, you: DicePlayerView, isSent: boolean): void {
    const { view, rules } = table;
    this.#betting.run(table.closes_at, view.series.started ? rules.between_throws_seconds : rules.betting_seconds);
    const deadline = table.phase === "throwing" && !isSent ? view.throw.by : undefined;
    const begins = deadline !== this.#throwDeadline;
    this.#throwDeadline = deadline;
    if (begins) this.#throwing.run(deadline, deadline ? millisecondsUntil(deadline) / 1000 : 1);
    const isOffered = !isSent && (mayThrow(table, you) || mayEndBetting(table, you));
    setAttributes(this.element, { "data-offered": isOffered });
    setAttributes(this.#throw, {
      "aria-disabled": String(!isOffered),
      tabindex: !isOffered && -1,
      hidden: !table.automatic,
    });
    // The shooter has only seconds, so the button takes the focus, unless they are typing or have a panel open.
    if (begins && deadline && isOffered && !document.activeElement?.closest(".field, dialog")) this.#throw.focus();
  }
}
