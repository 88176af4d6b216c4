import "./entry.css";
import { div, html, set, write } from "../kit/dom.ts";
import type { Desk } from "./desk.ts";
import { text } from "./locales/text.ts";

/** No person keeps up this pace over a whole entry and its Enter, and every scanner does. */
const scannersGap = 45;
const longestEntry = 70;

interface EntryListener {
  entered(entry: string): void;
  /** What looks like an entry was typed into the chat. It is neither entered nor sent. */
  strayed(): void;
  doubleReadTime(): number;
}

/** Takes entries from the touch pad, the keyboard and scanners that act as keyboards, wherever the focus is. */
export class Entry {
  readonly pad: HTMLElement;
  readonly echo = html("output", { class: "entry-echo", "aria-label": text().entry });
  readonly #listener: EntryListener;
  readonly #entries: RegExp;
  #typed = "";
  #tapped: string[] = [];
  /** The latest keys that came at a scanner's pace, and when the last of them did. */
  #burst = { keys: "", at: 0 };
  readonly #lastRead = new Map<string, number>();

  constructor(keys: Desk["pad"], listener: EntryListener, until: AbortSignal) {
    this.#listener = listener;
    this.#entries = new RegExp(`^${keys.map((each) => `(${each.map((key) => key.text).join("|")})`).join("")}$`, "i");
    const group = (groupKeys: Desk["pad"][number], index: number): HTMLElement =>
      div(
        "pad-keys",
        ...groupKeys.map(({ text: value, label, name }) => {
          const onclick = (): void => this.#tap(index, value, keys.length);
          return html(
            "button",
            { type: "button", "aria-label": name, "data-key": `${index}:${value}`, onclick },
            label,
          );
        }),
      );
    this.pad = html("div", { class: "pad", role: "group", "aria-label": text().pad }, ...keys.map(group));
    addEventListener("keydown", (event) => this.#press(event), { capture: true, signal: until });
  }

  get isEmpty(): boolean {
    return this.#typed === "" && this.#tapped.length === 0;
  }

  clear(): void {
    this.#typed = "";
    this.#tapped = [];
    this.#draw();
  }

  #tap(group: number, value: string, groups: number): void {
    this.#typed = "";
    this.#tapped[group] = value;
    if (this.#tapped.filter(Boolean).length === groups) this.#submit(this.#tapped.join(""));
    this.#draw();
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.repeat) return;
    const field = event.target instanceof HTMLInputElement ? event.target : undefined;
    const isQuick = event.timeStamp - this.#burst.at < scannersGap;
    if (event.key === "Enter" || event.key === "Tab") {
      if (!this.#finish(event, isQuick ? this.#burst.keys : "", field)) return;
      event.preventDefault();
      event.stopPropagation();
    } else if (event.key.length === 1 && event.key !== " ") {
      this.#burst = { keys: ((isQuick ? this.#burst.keys : "") + event.key).slice(-longestEntry), at: event.timeStamp };
      // A card that follows a question counts, and the question stays: its Enter must not be taken for the answer.
      if (!field && !document.querySelector("dialog[open]:not(:has(.question))")) this.#type(this.#typed + event.key);
    } else if (!field && (event.key === "Backspace" || event.key === "Escape")) {
      this.#type(event.key === "Escape" ? "" : this.#typed.slice(0, -1));
    }
  }

  /** Reports whether the key ended an entry, or is the second half of a scanner's CR LF. */
  #finish(event: KeyboardEvent, burst: string, field: HTMLInputElement | undefined): boolean {
    const followsScan = burst === "" && event.timeStamp - this.#burst.at < scannersGap;
    if (burst.length > 1) {
      // A scan while the dealer is writing is still a card, and its code must not go out to the chat.
      if (field?.value.endsWith(burst)) field.value = field.value.slice(0, -burst.length);
      this.#burst = { keys: "", at: event.timeStamp };
      this.#scan(burst, event.timeStamp);
      return true;
    }
    if (field && event.key === "Enter" && this.#rescue(field)) return true;
    if (field || this.#typed === "" || event.key === "Tab") return followsScan;
    this.#submit(this.#typed);
    return true;
  }

  /** Takes an entry out of a question's reason, where it counts, or out of the chat, where it may be a word. */
  #rescue(field: HTMLInputElement): boolean {
    const [typed, isChat] = [field.value.trim(), field.closest(".chat-dock") !== null];
    if (!this.#isEntry(typed) || !(isChat || field.closest("dialog:has(.question)"))) return false;
    field.value = "";
    if (isChat) {
      field.blur();
      this.#listener.strayed();
    } else {
      this.#submit(typed);
    }
    return true;
  }

  /** Whether one is asked for, and the text is one key of each of the pad's groups. */
  #isEntry(typed: string): boolean {
    return !this.pad.hidden && this.#entries.test(typed.replace(/^t/i, "10"));
  }

  /** A card that stays under the scanner is read again and again, and counts once however long that goes on. */
  #scan(code: string, at: number): void {
    for (const [old, readAt] of this.#lastRead)
      if (at - readAt >= this.#listener.doubleReadTime()) this.#lastRead.delete(old);
    const isDouble = this.#lastRead.has(code);
    this.#lastRead.set(code, at);
    if (isDouble) this.clear();
    else this.#submit(code);
  }

  #type(typed: string): void {
    this.#tapped = [];
    this.#typed = typed.slice(0, longestEntry);
    // A scan is over before this, so the code of a hidden card never shows.
    setTimeout(() => this.#draw(), 2 * scannersGap);
  }

  #submit(entry: string): void {
    this.clear();
    this.#listener.entered(entry);
  }

  #draw(): void {
    if (performance.now() - this.#burst.at >= scannersGap || this.isEmpty) write(this.echo, this.#typed);
    for (const key of this.pad.querySelectorAll("button")) {
      set(key, {
        "aria-pressed": String(this.#tapped.some((value, group) => key.dataset.key === `${group}:${value}`)),
      });
    }
  }
}
