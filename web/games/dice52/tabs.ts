import "./tabs.css";
import { html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { type Cents, shortMoney } from "../../locales/format.ts";
import { parseStakes, totalStake } from "../../model/stakes.ts";
import { text } from "./locales/text.ts";
import { chipsOnFelt, type DiceModel, ownView } from "./model.ts";
import { isMain, lastField } from "./table.ts";

type Part = "main" | "sides";

/**
 * A small screen has room for the track or for the side bets, and these buttons choose which. CSS hides them on a screen
 * that shows both. They never switch by themselves, because a chip could then land on the wrong field.
 */
export class BoardTabs {
  readonly element: HTMLElement;
  readonly #buttons: Record<Part, HTMLElement>;

  /** The choice is set as `data-part` on `screen`. */
  constructor(screen: HTMLElement) {
    const choose = (chosen: Part): void => {
      setAttributes(screen, { "data-part": chosen });
      for (const [part, button] of Object.entries(this.#buttons)) {
        setAttributes(button, { "aria-pressed": String(part === chosen) });
      }
    };
    const button = (part: Part): HTMLElement =>
      html("button", { type: "button", "data-part": part, onclick: () => choose(part) });
    this.#buttons = { main: button("main"), sides: button("sides") };
    this.element = html("div", { class: "board-tabs" }, this.#buttons.main, this.#buttons.sides);
    choose("main");
  }

  /** Each button shows the player's stake on its part of the board, so that stakes on the hidden part are not forgotten. */
  render(model: DiceModel): void {
    const { started, field } = model.table.view.series;
    const main = totalStake(new Map([...parseStakes(ownView(model).bets)].filter(([bet]) => isMain(bet))));
    const sides = totalStake(new Map([...chipsOnFelt(model).accepted].filter(([bet]) => !isMain(bet))));
    const label = (name: string, stake: Cents): Node[] => [
      span("", name),
      ...(stake > 0 ? [html("b", {}, shortMoney(stake))] : []),
    ];
    const progress = started ? ` ${field}/${lastField}` : "";
    setChildren(this.#buttons.main, ...label(text().mainGame + progress, main));
    setChildren(this.#buttons.sides, ...label(text().sideBets, sides));
  }
}
