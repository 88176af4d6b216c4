// Turns key presses into entries, and tells a scanner from a person by their pace. All times are in milliseconds.

import {
  decodeScan,
  detectLayout,
  type Keystroke,
  type KnownLayout,
  type ScannerLayout,
  textOf,
} from "./keyboard-layouts.ts";

/**
 * Keys count as a scanner's if the gap between them is below these limits. Small letters have a lower limit, because
 * people type cards in small letters, and quickly. The limits are lower still in a text field, where mistaking a person
 * for a scanner would delete a word.
 */
const scannerGaps = {
  atTable: { smallLetters: 65, others: 110 },
  inField: { smallLetters: 45, others: 65 },
};
type Gaps = typeof scannerGaps.atTable;

/** The longest pause that a scan in a text field may contain. */
const longestPause = 500;
/** Keys that were pressed at least this long before a scan starts are treated as accidents. */
const strayAge = 2000;
/**
 * Longer entries are cut to this length. It exceeds the longest valid code with its prefix, so a cut entry matches no
 * card.
 */
const longestEntry = 70;

export interface Reading {
  /** The entry. For a scan it is what the scanner meant, whatever the computer's layout. */
  entry: string;
  /** The characters as the computer's layout produced them, which is how they appear in a text field. */
  arrived: string;
  source: "person" | "scanner" | "double-read";
}

export interface ReaderSettings {
  doubleReadTime(): number;
  layout(): ScannerLayout;
  /** Saves the layout that a scan revealed, if it revealed one, and returns the last layout that was revealed. */
  learnLayout(shown: KnownLayout | undefined): KnownLayout;
}

const isSmallLetter = ({ character, shift }: Keystroke): boolean => !shift && /[a-z]/.test(character);

/** Returns the time from each key to the next, and from the last one to `endedAt`. */
const gapsAfter = (strokes: Keystroke[], endedAt: number): number[] =>
  strokes.map(({ at }, i) => (strokes[i + 1]?.at ?? endedAt) - at);

/** Reports whether the keys came from a scanner. It uses the median gap, so one pause inside a scan does not matter. */
function isScan(strokes: Keystroke[], endedAt: number, limits: Gaps): boolean {
  const gaps = gapsAfter(strokes, endedAt).toSorted((a, b) => a - b);
  const median = gaps[Math.floor(gaps.length / 2)] ?? Number.POSITIVE_INFINITY;
  return strokes.length > 1 && median < (strokes.some(isSmallLetter) ? limits.smallLetters : limits.others);
}

/**
 * Drops stray keys before a scan. A place's prefix, such as "6:", is never dropped, because the card would go to the
 * wrong place.
 */
function withoutStrayKeys(strokes: Keystroke[], endedAt: number): Keystroke[] {
  const start = gapsAfter(strokes, endedAt).findLastIndex((gap) => gap >= strayAge) + 1;
  const rest = strokes.slice(start);
  const hasPrefix = strokes
    .slice(0, start + 1)
    .some(({ character, code }) => character === ":" || code === "Semicolon");
  return !hasPrefix && isScan(rest, endedAt, scannerGaps.atTable) ? rest : strokes;
}

/** Returns the keys at the end of a field's text that may be a scan: a quick run, with any pauses inside it. */
function scanAtEnd(strokes: Keystroke[], endedAt: number): Keystroke[] {
  const gaps = gapsAfter(strokes, endedAt);
  const gapAfter = (i: number): number => gaps[i] ?? Number.POSITIVE_INFINITY;
  const isQuick = (i: number): boolean => {
    const stroke = strokes[i];
    const { smallLetters, others } = scannerGaps.inField;
    return stroke !== undefined && gapAfter(i) < (isSmallLetter(stroke) ? smallLetters : others);
  };
  // A longer gap counts as a pause inside the scan if the key before it came quickly too, or came after a long silence.
  const isPause = (i: number): boolean =>
    gapAfter(i) < longestPause && (isQuick(i - 1) || gapAfter(i - 1) >= longestPause);
  let start = strokes.length;
  while (isQuick(start - 1) || isPause(start - 1)) start--;
  return strokes.slice(start);
}

export class KeyReader {
  readonly #settings: ReaderSettings;
  /** When each recently scanned code was last read, for detecting double reads. */
  readonly #lastRead = new Map<string, number>();
  #strokes: Keystroke[] = [];
  #inField = false;

  constructor(settings: ReaderSettings) {
    this.#settings = settings;
  }

  /** Whether an entry has been begun outside a text field. */
  get isBegun(): boolean {
    return !this.#inField && this.#strokes.length > 0;
  }

  /** The entry so far, for the screen. A scan is masked, since its code may stand for a face-down card. */
  get shown(): string {
    if (!this.isBegun) return "";
    const { smallLetters } = scannerGaps.atTable;
    const gaps = gapsAfter(this.#strokes, Number.POSITIVE_INFINITY);
    const mayBeScan = gaps.filter((gap) => gap < smallLetters).length * 2 >= this.#strokes.length;
    return mayBeScan ? "•".repeat(this.#strokes.length) : textOf(this.#strokes);
  }

  /** Records a character key. In a text field, only a scan can become an entry. */
  press(stroke: Keystroke, inField: boolean): void {
    if (inField !== this.#inField) this.clear();
    this.#inField = inField;
    this.#strokes = [...this.#strokes, stroke].slice(-longestEntry);
  }

  backspace(): void {
    this.#strokes.pop();
  }

  clear(): void {
    this.#strokes = [];
  }

  /** Handles a key that may end an entry, and returns the entry if it does. Tab ends only a scan. */
  finish(key: "Enter" | "Tab", at: number): Reading | undefined {
    const strokes = this.#inField ? scanAtEnd(this.#strokes, at) : withoutStrayKeys(this.#strokes, at);
    const arrived = textOf(strokes);
    if (isScan(strokes, at, this.#inField ? scannerGaps.inField : scannerGaps.atTable)) {
      this.clear();
      const lastShown = this.#settings.learnLayout(detectLayout(strokes));
      const entry = decodeScan(strokes, this.#settings.layout(), lastShown).trim();
      const isDouble = this.#recordRead(entry, strokes[0]?.at ?? at, at);
      return { entry, arrived, source: isDouble ? "double-read" : "scanner" };
    }
    if (key === "Tab") return undefined;
    const isTyped = this.isBegun;
    this.clear();
    return isTyped ? { entry: arrived.trim(), arrived, source: "person" } : undefined;
  }

  /**
   * Records a scan, and reports whether it is a double read. The time is measured from the end of one read to the start
   * of the next. So it works for a slow scanner too, and a card that stays under the scanner counts only once.
   */
  #recordRead(code: string, startedAt: number, endedAt: number): boolean {
    for (const [old, readAt] of this.#lastRead) {
      if (startedAt - readAt >= this.#settings.doubleReadTime()) this.#lastRead.delete(old);
    }
    const isDouble = this.#lastRead.has(code);
    this.#lastRead.set(code, endedAt);
    return isDouble;
  }
}
