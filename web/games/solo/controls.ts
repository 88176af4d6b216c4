import "./controls.css";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { type Icon, icon } from "../../kit/icons.ts";
import { ChipRack } from "../../kit/tray.ts";
import type { Cents } from "../../locales/format.ts";
import { type BetRules, nameAt } from "../baccarat/table.ts";
import { text } from "./locales/text.ts";

export type Control = "deal" | "rebet" | "double" | "clear" | "double-one" | "remove-one" | "shuffle";

/** The row below the felt: the chips, the buttons that double or remove bets, and Shuffle, Rebet and Deal. */
export class Controls {
  readonly element: HTMLElement;
  readonly rack: ChipRack;
  readonly #buttons = new Map<Control, HTMLElement>();
  readonly #selector = html("select", { "aria-label": text().selectedBet });
  /** A select cannot wrap a long name, so it lies invisibly over this element, which can. */
  readonly #selectedName = html("span", { class: "selected-name", "aria-hidden": "true" });

  constructor(chips: Cents[], use: (control: Control, button: HTMLElement) => void, select: (bet: string) => void) {
    this.rack = new ChipRack(chips);
    const button = (control: Control, sign: Icon | undefined, inWords: boolean): HTMLElement => {
      const name = text().controls[control];
      const attributes = { type: "button", class: "control", "data-control": control, "aria-label": name, title: name };
      const element = html("button", attributes, sign && icon(sign), inWords && span("", name));
      element.addEventListener("click", () => {
        if (element.getAttribute("aria-disabled") !== "true") use(control, element);
      });
      this.#buttons.set(control, element);
      return element;
    };
    this.#selector.addEventListener("change", () => select(this.#selector.value));
    this.element = div(
      "solo-controls",
      this.rack.element,
      div(
        "bet-tools",
        div("bet-selector", this.#selectedName, icon("up"), this.#selector),
        button("double-one", "double", false),
        button("remove-one", "close", false),
      ),
      div(
        "bet-tools all-bets",
        span("", text().allBets),
        button("double", "double", false),
        button("clear", "close", false),
      ),
      div(
        "round-tools",
        button("shuffle", "shuffle", true),
        button("rebet", "rebet", true),
        button("deal", undefined, true),
      ),
    );
  }

  /**
   * Enables and disables the buttons. It uses aria-disabled, so that a button keeps the keyboard focus between rounds.
   */
  allow(allowed: (control: Control) => boolean): void {
    for (const [control, button] of this.#buttons) {
      setAttributes(button, { "aria-disabled": String(!allowed(control)) });
    }
  }

  showSelection(rules: BetRules, staked: string[], selected: string | undefined): void {
    const options = staked.map((bet) => html("option", { value: bet, selected: bet === selected }, nameAt(rules, bet)));
    setChildren(this.#selector, ...(options.length ? options : [html("option", {}, text().selectedBet)]));
    this.#selector.disabled = options.length === 0;
    setText(this.#selectedName, selected ? nameAt(rules, selected) : text().selectedBet);
  }
}
