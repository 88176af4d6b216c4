import { Signal } from "./signal.ts";

/** A notice stays for at least this many milliseconds, unless the player dismisses it. */
const shortestStay = 10_000;

/** Something that the player must not miss. It stays on every page until they dismiss it, or play on at its table. */
export interface Notice {
  table: string;
  tableTitle: string;
  text: string;
  tone: "good" | "bad" | "plain";
}

export class Notices {
  /** Oldest first. */
  readonly all = new Signal<Notice[]>([]);
  readonly #addedAt = new WeakMap<Notice, number>();

  add(notice: Notice): void {
    this.#addedAt.set(notice, performance.now());
    this.all.value = [...this.all.value, notice];
  }

  dismiss(notice: Notice): void {
    this.all.value = this.all.value.filter((other) => other !== notice);
  }

  /** Removes a table's notices that the player has had time to read. */
  retire(table: string): void {
    const isOld = (notice: Notice): boolean => performance.now() - (this.#addedAt.get(notice) ?? 0) > shortestStay;
    for (const notice of this.all.value) {
      if (notice.table === table && isOld(notice)) this.dismiss(notice);
    }
  }
}
