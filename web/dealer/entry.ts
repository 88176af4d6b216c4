import "./entry.css";
import { html, write } from "../kit/dom.ts";
import type { Desk } from "./desk.ts";
import { Repeats } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { Pad } from "./pad.ts";
import { KeyReader } from "./reader.ts";
import { learnLayout, scannerLayout } from "./scanner-setting.ts";

/** Typed keys are shown after this many milliseconds without another, so a scan is over before its code could show. */
const showingDelay = 120;

interface EntryListener {
  entered(entry: string): void;
  /** What looks like an entry was typed into the chat. It is neither entered nor sent. */
  strayed(): void;
  doubleReadTime(): number;
}

/** Takes entries from the touch pad, the keyboard and scanners that act as keyboards, wherever the focus is. */
export class Entry {
  readonly pad: Pad;
  /** Shows what has been typed so far. */
  readonly display = html("output", { class: "entry-echo", "aria-label": text().entry });
  readonly #listener: EntryListener;
  readonly #reader: KeyReader;
  readonly #lineEndings = new Repeats();
  #showing = 0;

  constructor(keys: Desk["pad"], listener: EntryListener, until: AbortSignal) {
    this.#listener = listener;
    this.#reader = new KeyReader({ doubleReadTime: listener.doubleReadTime, layout: scannerLayout, learnLayout });
    this.pad = new Pad(keys, (entry) => this.#submit(entry));
    addEventListener("keydown", (event) => this.#press(event), { capture: true, signal: until });
  }

  #press(event: KeyboardEvent): void {
    // Windows reports AltGr, which some layouts need for a character, as Ctrl and Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (isShortcut || event.repeat) return;
    const { key, target } = event;
    const field = target instanceof HTMLInputElement ? target : undefined;
    let isTaken = false;
    if (key === "Enter" || key === "Tab") isTaken = this.#finish(key, event.timeStamp, field);
    else if (key.length === 1 || key === "Dead") isTaken = this.#type(event, field !== undefined);
    else if (key === "Backspace") this.#reader.backspace();
    else if (key === "Escape") this.#clear();
    clearTimeout(this.#showing);
    this.#showing = setTimeout(() => write(this.display, this.#reader.shown), showingDelay);
    if (!isTaken) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Reports whether the key is a space inside an entry, which must not also press a button. */
  #type({ key, code, shiftKey, timeStamp }: KeyboardEvent, hasField: boolean): boolean {
    // A card that is typed while a question is open counts. Under any other panel only a scan does, as in a field.
    const inField = hasField || document.querySelector("dialog[open]:not(:has(.question))") !== null;
    const isSpaceAtTable = key === " " && !inField;
    if (isSpaceAtTable && !this.#reader.isBegun) return false;
    this.#reader.press({ character: key === "Dead" ? "" : key, code, shift: shiftKey, at: timeStamp }, inField);
    if (!inField) this.pad.clear();
    return isSpaceAtTable;
  }

  /** Reports whether the key ended an entry, or is the echo of one that did, such as the LF of a scanner's CR LF. */
  #finish(key: "Enter" | "Tab", at: number, field: HTMLInputElement | undefined): boolean {
    const reading = this.#reader.finish(key, at);
    if (reading) {
      // A scan while the dealer is writing is still a card, and its code must not go out to the chat.
      if (field) removeBeforeCaret(field, reading.arrived);
      if (reading.source === "double-read") this.#clear();
      else this.#submit(reading.source === "person" ? this.#tidy(reading.entry) : reading.entry);
    } else if (!(field && key === "Enter" && this.#rescue(field))) {
      return this.#lineEndings.isEcho("entry");
    }
    this.#lineEndings.note("entry");
    return true;
  }

  /** A person may put spaces into a card or a throw. In any other code, they are part of it. */
  #tidy(typed: string): string {
    const compact = typed.replaceAll(" ", "");
    return this.pad.couldMake(compact) ? compact : typed;
  }

  /** Takes an entry out of a question's reason, where it counts, or out of the chat, where it may be a word. */
  #rescue(field: HTMLInputElement): boolean {
    const typed = this.#tidy(field.value);
    const isEntry = this.pad.isShown && this.pad.couldMake(typed.replace(/^\d:/, ""));
    const isChat = field.closest(".chat-dock") !== null;
    if (!isEntry || !(isChat || field.closest("dialog:has(.question)"))) return false;
    field.value = "";
    if (isChat) {
      field.blur();
      this.#listener.strayed();
    } else {
      this.#submit(typed);
    }
    return true;
  }

  #submit(entry: string): void {
    this.#clear();
    this.#listener.entered(entry);
  }

  #clear(): void {
    this.#reader.clear();
    this.pad.clear();
    write(this.display, "");
  }
}

function removeBeforeCaret(field: HTMLInputElement, unwanted: string): void {
  const caret = field.selectionStart;
  if (caret !== null && field.value.slice(0, caret).endsWith(unwanted)) {
    field.setRangeText("", caret - unwanted.length, caret, "end");
  }
}
