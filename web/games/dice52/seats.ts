import "./seats.css";
import { html, screenReaderText, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { playerTag } from "../../kit/tag.ts";
import type { DiceView } from "../../wire.ts";
import { face } from "./die.ts";
import { text } from "./locales/text.ts";
import { seatNumbers } from "./table.ts";

export const seatDot = (seat: number): HTMLElement =>
  html("span", { class: "seat-dot", "data-seat": seat }, String(seat));

function seatState(taken: DiceView["seats"][number] | undefined, isOwn: boolean): string {
  const labels = text();
  if (!taken) return labels.sit;
  if (taken.leaving) return labels.leaving;
  if (isOwn) return labels.leave;
  return taken.playing ? labels.playing : labels.watching;
}

/** A second tap within this many milliseconds is ignored. Otherwise a double tap would take a seat and leave it again. */
const doubleTapTime = 700;

/** The six seats. A tap on a free seat takes it, and a tap on the player's own seat leaves it. */
export class Seats {
  readonly element: HTMLElement;
  readonly #buttons: HTMLElement[];
  #lastTapAt = Number.NEGATIVE_INFINITY;

  constructor(tap: (seat: number, button: HTMLElement) => void) {
    this.#buttons = seatNumbers.map((seat) => {
      const button = html("button", { type: "button", class: "seat", "data-seat": seat });
      button.addEventListener("click", ({ timeStamp }) => {
        const isSecondTap = timeStamp - this.#lastTapAt < doubleTapTime;
        this.#lastTapAt = timeStamp;
        if (!isSecondTap && button.getAttribute("aria-disabled") !== "true") tap(seat, button);
      });
      return button;
    });
    this.element = html("div", { class: "seats", role: "group", "aria-label": text().seats }, ...this.#buttons);
  }

  show(view: DiceView, own: number): void {
    const labels = text();
    for (const [i, button] of this.#buttons.entries()) {
      const seat = i + 1;
      const taken = view.seats.find((each) => each.seat === seat);
      const isOwn = own === seat;
      const shoots = view.shooter === seat && !view.series.over;
      const state = seatState(taken, isOwn);
      setAttributes(button, {
        "data-taken": Boolean(taken),
        "data-own": isOwn,
        "data-playing": taken?.playing,
        "data-shooter": shoots,
        "aria-disabled": String(Boolean(taken) && !isOwn),
      });
      setChildren(
        button,
        screenReaderText(`${labels.seat} `),
        seatDot(seat),
        " ",
        html("bdi", {}, isOwn ? labels.you : (taken?.nickname ?? labels.free)),
        " ",
        playerTag(taken?.tag),
        " ",
        html("small", {}, state),
        shoots && span("seat-dice", face(5), face(2), screenReaderText(` ${labels.hasTheDice}`)),
      );
    }
  }
}
