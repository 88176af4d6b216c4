/** A value that tells its watchers when it changes. */
export class Signal<Value> {
  #value: Value;
  readonly #watchers = new Set<(value: Value) => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    for (const watcher of [...this.#watchers]) watcher(value);
  }

  /** Calls watcher now and on every change, until `until` is aborted. */
  watch(watcher: (value: Value) => void, until?: AbortSignal): void {
    this.#watchers.add(watcher);
    until?.addEventListener("abort", () => this.#watchers.delete(watcher));
    watcher(this.#value);
  }
}
