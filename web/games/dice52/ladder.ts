import "./ladder.css";
import { div, fill, html, set, write } from "../../kit/dom.ts";
import { cents, money, odds, sum } from "../../locales/format.ts";
import type { DicePlayerView, DiceRules } from "../../wire.ts";
import { text } from "./locales/text.ts";

type Choice = "collect" | "ride";

/** Collect or Ride, for a player whose seven has won. */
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
    this.element = set(div("ladder", head, div("row", this.#buttons.collect, this.#buttons.ride), this.#note), {
      hidden: true,
    });
  }

  show({ terms }: DiceRules, { ladder, rides }: DicePlayerView, closed: boolean): void {
    const said = text().ladder;
    const total = (key: "worth" | "next"): string => money(sum(ladder.map((rung) => cents(rung[key]))));
    this.element.hidden = ladder.length === 0;
    this.#note.hidden = closed;
    const isHeld = (rung: number): boolean => ladder.some(({ sevens }) => sevens === rung + 1);
    fill(
      this.#rungs,
      ...terms.board.ladder.map((pays, rung) => html("li", { "aria-current": isHeld(rung) && "step" }, odds(pays))),
    );
    write(this.#title, closed ? said.riding : said.won(Math.max(1, ...ladder.map((rung) => rung.sevens))));
    write(set(this.#buttons.collect, { "aria-pressed": String(!rides), hidden: closed }), said.collect(total("worth")));
    write(set(this.#buttons.ride, { "aria-pressed": String(rides) }), said.ride(total("next")));
  }
}
