import "./entry.css";
import { html, setText } from "../kit/dom.ts";
import type { Desk } from "./desk.ts";
import { EchoDetector } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { Pad } from "./pad.ts";
import { KeyReader } from "./reader.ts";
import { learnLayout, scannerLayout } from "./scanner-setting.ts";

/**
 * Typed keys are shown only after this many milliseconds without another key, so a scan ends before its code could
 * appear.
 */
const showingDelay = 120;

interface EntryListener {
  entered(entry: string): void;
  /**
   * Called when something that looks like a card or a throw was typed into the chat. It is neither entered nor posted.
   */
  typedIntoChat(): void;
  doubleReadTime(): number;
}

/**
 * Collects entries, which are cards or throws, from the touch pad, the keyboard and barcode scanners. It listens to the
 * whole window, so the focus does not matter.
 */
export class Entry {
  readonly pad: Pad;
  /** Shows what has been typed so far. */
  readonly display = html("output", { class: "entry-echo", "aria-label": text().entry });
  readonly #listener: EntryListener;
  readonly #reader: KeyReader;
  readonly #lineEndings = new EchoDetector();
  #displayTimer = 0;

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
    clearTimeout(this.#displayTimer);
    this.#displayTimer = setTimeout(() => setText(this.display, this.#reader.shown), showingDelay);
    if (!isTaken) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * Passes a character to the reader. It returns true for a space inside an entry, which must not also press a button.
   */
  #type({ key, code, shiftKey, timeStamp }: KeyboardEvent, hasField: boolean): boolean {
    // A typed card counts while a question is open. Any other panel is treated like a text field, where only a scan
    // counts.
    const inField = hasField || document.querySelector("dialog[open]:not(:has(.question))") !== null;
    const isSpaceAtTable = key === " " && !inField;
    if (isSpaceAtTable && !this.#reader.isBegun) return false;
    this.#reader.press({ character: key === "Dead" ? "" : key, code, shift: shiftKey, at: timeStamp }, inField);
    if (!inField) this.pad.clear();
    return isSpaceAtTable;
  }

  /**
   * Handles Enter or Tab. It returns true if the key ended an entry or is the echo of one that did, such as the LF of a
   * scanner's CR LF.
   */
  #finish(key: "Enter" | "Tab", at: number, field: HTMLInputElement | undefined): boolean {
    const reading = this.#reader.finish(key, at);
    if (reading) {
      // A scan counts as a card even while the dealer is writing. Its code is removed from the field, so it cannot
      // reach the chat.
      if (field) removeBeforeCaret(field, reading.arrived);
      if (reading.source === "double-read") this.#clear();
      else this.#submit(reading.source === "person" ? this.#withoutSpaces(reading.entry) : reading.entry);
    } else {
      const wasRescued = field !== undefined && key === "Enter" && this.#recoverFromField(field);
      if (!wasRescued) return this.#lineEndings.isEcho("entry");
    }
    this.#lineEndings.record("entry");
    return true;
  }

  /**
   * Removes the spaces from a typed card or throw, such as "3 4". Any other text keeps them, because a barcode can
   * contain spaces.
   */
  #withoutSpaces(typed: string): string {
    const compact = typed.replaceAll(" ", "");
    return this.pad.couldMake(compact) ? compact : typed;
  }

  /**
   * Handles a card or throw that was typed into a text field by mistake, and returns whether there was one. From a
   * question's reason field, it is entered. From the chat it is only removed, with a warning, because it could be a
   * word such as "as".
   */
  #recoverFromField(field: HTMLInputElement): boolean {
    const typed = this.#withoutSpaces(field.value);
    const isEntry = this.pad.isShown && this.pad.couldMake(typed.replace(/^\d:/, ""));
    const isChat = field.closest(".chat-dock") !== null;
    if (!isEntry || !(isChat || field.closest("dialog:has(.question)"))) return false;
    field.value = "";
    if (isChat) {
      field.blur();
      this.#listener.typedIntoChat();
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
    setText(this.display, "");
  }
}

function removeBeforeCaret(field: HTMLInputElement, unwanted: string): void {
  const caret = field.selectionStart;
  if (caret !== null && field.value.slice(0, caret).endsWith(unwanted)) {
    field.setRangeText("", caret - unwanted.length, caret, "end");
  }
}
