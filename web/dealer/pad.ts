import { div, html, setAttributes } from "../kit/dom.ts";
import type { Desk } from "./desk.ts";
import { EchoDetector } from "./echoes.ts";
import { text } from "./locales/text.ts";

/** The touch pad. An entry is one key from each group, such as a rank and a suit, tapped in any order. */
export class Pad {
  readonly element: HTMLElement;
  readonly #groups: number;
  readonly #entries: RegExp;
  readonly #entered: (entry: string) => void;
  readonly #lastKeys = new EchoDetector();
  #tapped: string[] = [];

  constructor(groups: Desk["pad"], entered: (entry: string) => void) {
    this.#groups = groups.length;
    this.#entered = entered;
    const alternatives = groups.map((keys) => `(${keys.map((key) => key.text).join("|")})`);
    this.#entries = new RegExp(`^${alternatives.join("")}$`, "i");
    const rows = groups.map((keys, group) => div("pad-keys", ...keys.map((key) => this.#button(group, key))));
    this.element = html("div", { class: "pad", role: "group", "aria-label": text().pad }, ...rows);
  }

  get isShown(): boolean {
    return !this.element.hidden;
  }

  /** Hiding the pad clears a half-tapped entry, which would otherwise become part of the next round's first entry. */
  show(isShown: boolean): void {
    setAttributes(this.element, { hidden: !isShown });
    if (!isShown) this.clear();
  }

  /** Whether the text is an entry that the pad could make. T stands for 10. */
  couldMake(entry: string): boolean {
    return this.#entries.test(entry.replace(/^t/i, "10"));
  }

  clear(): void {
    this.#tapped = [];
    this.#draw();
  }

  #button(group: number, key: Desk["pad"][number][number]): HTMLElement {
    const onclick = (): void => this.#tap(group, key.text);
    const attributes = { type: "button", "aria-label": key.name, "data-key": `${group}:${key.text}`, onclick };
    return html("button", attributes, key.label);
  }

  #tap(group: number, value: string): void {
    // A double tap on an entry's last key must not begin the next entry.
    if (this.#lastKeys.isEcho(`${group}:${value}`) && this.#tapped.length === 0) return;
    this.#tapped[group] = value;
    this.#draw();
    if (this.#tapped.filter(Boolean).length < this.#groups) return;
    const entry = this.#tapped.join("");
    this.#lastKeys.record(`${group}:${value}`);
    this.clear();
    this.#entered(entry);
  }

  #draw(): void {
    for (const key of this.element.querySelectorAll("button")) {
      const isTapped = this.#tapped.some((value, group) => key.dataset.key === `${group}:${value}`);
      setAttributes(key, { "aria-pressed": String(isTapped) });
    }
  }
}
