import "./marker.css";
import { chipStack } from "../../kit/chip.ts";
import { html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { animate, offsetTo } from "../../kit/motion.ts";
import { cents, sum } from "../../locales/format.ts";
import type { DiceView } from "../../wire.ts";
import { text } from "./locales/text.ts";
import { seatDot } from "./seats.ts";

/** Marks the field that a series has reached. It carries the base stakes, while chips on odds fields stay where they are. */
export class Marker {
  readonly #element = html("div", { class: "marker", role: "img" });

  /** `isSevenOut` is true if a seven has just ended the series. The marker then shows a cross. */
  show({ series, seats }: DiceView, isSevenOut: boolean): void {
    const playing = seats.filter((seat) => seat.playing);
    const carried = sum(playing.map((seat) => cents(seat.bets.base)));
    let label = String(series.field);
    if (series.over) label = isSevenOut ? "✕" : "";
    setChildren(
      this.#element,
      html("b", {}, label),
      carried > 0 && chipStack(carried),
      span("marker-seats", ...playing.map(({ seat }) => seatDot(seat))),
    );
    setAttributes(this.#element, { hidden: !series.started || !label, "aria-label": text().atField(series.field) });
  }

  /** Puts the marker into a field's cell. With `hops`, it is animated from the cell that it was in. */
  moveTo(cell: HTMLElement, hops: boolean): void {
    const from = this.#element.parentElement;
    if (from === cell) return;
    cell.append(this.#element);
    if (!hops || !from) return;
    const hop = [{ translate: offsetTo(this.#element, from) }, { scale: 1.25, offset: 0.4 }, { translate: "0 0" }];
    void animate(this.#element, hop, 380);
  }
}
