import "./seats.css";
import { fill, html, set, span, unseen } from "../../kit/dom.ts";
import { playerTag } from "../../kit/tag.ts";
import type { DiceView } from "../../wire.ts";
import { face } from "./die.ts";
import { text } from "./locales/text.ts";
import { seatNumbers } from "./table.ts";

/** The six seats. A free one sits the player down, and their own stands them up. */
export class Seats {
  readonly element: HTMLElement;
  readonly #buttons: HTMLElement[];

  constructor(tap: (seat: number, button: HTMLElement) => void) {
    this.#buttons = seatNumbers.map((seat) => {
      const button = html("button", { type: "button", class: "seat", "data-seat": seat });
      return set(button, { onclick: () => button.getAttribute("aria-disabled") === "true" || tap(seat, button) });
    });
    this.element = html("div", { class: "seats", role: "group", "aria-label": text().seats }, ...this.#buttons);
  }

  show(view: DiceView, own: number): void {
    const said = text();
    for (const [i, button] of this.#buttons.entries()) {
      const taken = view.seats.find(({ seat }) => seat === i + 1);
      const [isOwn, shoots] = [own === i + 1, view.shooter === i + 1 && !view.series.over];
      const state = !taken
        ? said.sit
        : taken.leaving
          ? said.leaving
          : isOwn
            ? said.leave
            : taken.playing
              ? said.playing
              : said.watching;
      set(button, {
        "data-taken": Boolean(taken),
        "data-own": isOwn,
        "data-playing": taken?.playing,
        "data-shooter": shoots,
      });
      fill(
        set(button, { "aria-disabled": String(Boolean(taken) && !isOwn) }),
        unseen(`${said.seat} `),
        span("seat-dot", String(i + 1)),
        " ",
        html("bdi", {}, isOwn ? said.you : (taken?.nickname ?? said.free)),
        " ",
        playerTag(taken?.tag),
        " ",
        html("small", {}, state),
        shoots && span("seat-dice", face(5), face(2), unseen(` ${said.hasTheDice}`)),
      );
    }
  }
}
