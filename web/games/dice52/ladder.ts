import "./ladder.css";
import { div, html, setAttributes, setChildren, setText } from "../../kit/dom.ts";
import { cents, money, odds, sum } from "../../locales/format.ts";
import type { DicePlayerView, DiceRules } from "../../wire.ts";
import { text } from "./locales/text.ts";

type Choice = "collect" | "ride";

/** The choice for a player whose bet on seven has won: collect the win, or let it ride to the ladder's next rung. */
export class Ladder {
  readonly element: HTMLElement;
  readonly #title = html("b");
  readonly #rungs = html("ol", { class: "rungs" });
  readonly #note = html("p", {}, text().ladder.note);
  readonly #buttons: Record<Choice, HTMLElement>;

  constructor(choose: (choice: Choice, button: HTMLElement) => void) {
    const button = (choice: Choice): HTMLElement =>
      html("button", {
        type: "button",
        class: "button",
        "data-choice": choice,
        onclick: () => choose(choice, this.#buttons[choice]),
      });
    this.#buttons = { collect: button("collect"), ride: button("ride") };
    const head = div("ladder-head", this.#title, this.#rungs);
    const buttons = div("row", this.#buttons.collect, this.#buttons.ride);
    this.element = html("div", { class: "ladder", hidden: true }, head, buttons, this.#note);
  }

  /** Shows the player's sevens. The ladder is hidden if they have none, or if the choice is `closed`. */
  show({ terms }: DiceRules, { ladder, rides }: DicePlayerView, closed: boolean): void {
    const labels = text().ladder;
    const total = (key: "worth" | "next"): string => money(sum(ladder.map((rung) => cents(rung[key]))));
    this.element.hidden = ladder.length === 0 || closed;
    const isHeld = (rung: number): boolean => ladder.some(({ sevens }) => sevens === rung + 1);
    setChildren(
      this.#rungs,
      ...terms.board.ladder.map((pays, rung) => html("li", { "aria-current": isHeld(rung) && "step" }, odds(pays))),
    );
    setText(this.#title, labels.won(Math.max(1, ...ladder.map((rung) => rung.sevens))));
    setAttributes(this.#buttons.collect, { "aria-pressed": String(!rides) });
    setText(this.#buttons.collect, labels.collect(total("worth")));
    setAttributes(this.#buttons.ride, { "aria-pressed": String(rides) });
    setText(this.#buttons.ride, labels.ride(total("next")));
  }
}
