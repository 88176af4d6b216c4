import { Signal } from "./signal.ts";

/** A notice is shown for at least this many milliseconds, unless the player dismisses it. */
const shortestStay = 10_000;
/** More would cover the table. Older ones wait until there is room again. */
const mostShown = 3;

/** Something that the player must not miss. It stays on every page until they dismiss it, or play on at its table. */
export interface Notice {
  table: string;
  tableTitle: string;
  text: string;
  tone: "good" | "bad" | "plain";
}

export class Notices {
  /** The newest few, with the oldest of them first. */
  readonly shown = new Signal<Notice[]>([]);
  readonly #now: () => number;
  #all: Notice[] = [];
  #shownSince = new Map<Notice, number>();

  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
  }

  add(notice: Notice): void {
    this.#keep([...this.#all, notice]);
  }

  dismiss(notice: Notice): void {
    this.#keep(this.#all.filter((other) => other !== notice));
  }

  /** Removes a table's notices that the player has had time to read. */
  retire(table: string): void {
    for (const [notice, since] of [...this.#shownSince]) {
      if (notice.table === table && this.#now() - since > shortestStay) this.dismiss(notice);
    }
  }

  #keep(all: Notice[]): void {
    const shown = all.slice(-mostShown);
    this.#all = all;
    this.#shownSince = new Map(shown.map((notice) => [notice, this.#shownSince.get(notice) ?? this.#now()]));
    this.shown.value = shown;
  }
}
