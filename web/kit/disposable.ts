/**
 * A custom element that is added to the page only once. Its `removed` signal is aborted when it leaves the page, which
 * stops the listeners and timers that were given that signal.
 */
export class DisposableElement extends HTMLElement {
  readonly #lifetime = new AbortController();
  protected readonly removed: AbortSignal = this.#lifetime.signal;

  disconnectedCallback(): void {
    this.#lifetime.abort();
  }
}
