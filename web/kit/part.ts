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
