import "./winners.css";
import { html, setChildren } from "../../kit/dom.ts";
import { playerTag } from "../../kit/tag.ts";
import { cents, shortMoney } from "../../locales/format.ts";
import type { TopWinner, Winners } from "../../wire.ts";
import { text } from "./locales/text.ts";

const line = ({ nickname, tag, amount }: TopWinner): HTMLElement =>
  html("li", {}, html("bdi", {}, nickname), playerTag(tag), html("b", {}, shortMoney(cents(amount))));

/** The top winners of the round that has just been paid. */
export class WinnerList {
  readonly element = html("ol", { class: "top-winners", "aria-label": text().topWinners, hidden: true });
  #shown: Winners | undefined;

  show(winners: Winners | undefined): void {
    if (winners === this.#shown) return;
    this.#shown = winners;
    this.element.hidden = !winners;
    setChildren(this.element, ...(winners?.top ?? []).map(line));
  }
}
