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

/** An element that is used once. Whatever it starts with `gone` ends when it leaves the page. */
export class Part extends HTMLElement {
  readonly #life = new AbortController();
  protected readonly gone: AbortSignal = this.#life.signal;

  disconnectedCallback(): void {
    this.#life.abort();
  }

  /** Calls tick now and at an interval. */
  protected every(milliseconds: number, tick: () => void): void {
    const timer = setInterval(tick, milliseconds);
    this.gone.addEventListener("abort", () => clearInterval(timer));
    tick();
  }
}
