import "./ladder.css";
import { div, html, set, write } from "../../kit/dom.ts";
import { cents, money, sum } from "../../locales/format.ts";
import type { DicePlayerView } from "../../wire.ts";
import { text } from "./locales/text.ts";

type Choice = "collect" | "ride";

/** Collect or Ride, for a player whose seven has won. */
export class Ladder {
  readonly element: HTMLElement;
  readonly #title = html("b");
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
    this.element = set(div("ladder", this.#title, div("row", this.#buttons.collect, this.#buttons.ride), this.#note), {
      hidden: true,
    });
  }

  show({ ladder, rides }: DicePlayerView, closed: boolean): void {
    const said = text().ladder;
    const total = (key: "worth" | "next"): string => money(sum(ladder.map((rung) => cents(rung[key]))));
    this.element.hidden = ladder.length === 0;
    this.#note.hidden = closed;
    write(this.#title, closed ? said.riding : said.won(Math.max(1, ...ladder.map((rung) => rung.sevens))));
    write(set(this.#buttons.collect, { "aria-pressed": String(!rides), hidden: closed }), said.collect(total("worth")));
    write(set(this.#buttons.ride, { "aria-pressed": String(rides) }), said.ride(total("next")));
  }
}
