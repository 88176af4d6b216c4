// An echo is an accidental second input: the second half of a double tap or double Enter, a key that repeats, or a
// scanner's second line ending. It must not confirm whatever the first input has just put on the screen.

import { setAttributes, swallow } from "../kit/dom.ts";

/** A press that follows another within this many milliseconds counts as its echo. */
const echoTime = 500;
/** The two halves of a double tap land within this many pixels of each other. */
const fingerWidth = 40;

/** Notices the same thing being done twice within the echo time. */
export class EchoDetector {
  #last = { what: "", at: Number.NEGATIVE_INFINITY };

  record(what: string): void {
    this.#last = { what, at: performance.now() };
  }

  isEcho(what: string): boolean {
    return what === this.#last.what && performance.now() - this.#last.at < echoTime;
  }
}

/**
 * Protects a button from echoes. After `hold`, the button stays disabled until there has been no press for `echoTime`.
 */
export class EchoGuard {
  readonly #button: HTMLElement;
  #timer: number | undefined;
  #unanswered = 0;
  #pressBeganEarly = false;

  constructor(button: HTMLElement, until: AbortSignal) {
    this.#button = button;
    const options = { capture: true, signal: until };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("pointerdown", () => this.#pressBegins(), options);
    addEventListener("keyup", () => this.#pressEnds(), options);
    addEventListener("pointerup", () => this.#pressEnds(), options);
  }

  get isReady(): boolean {
    return this.#timer === undefined && this.#unanswered === 0;
  }

  hold(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#draw();
    }, echoTime);
    this.#draw();
  }

  /**
   * Disables the button until a command is answered. On a stalled connection, the screen is out of date and the dealer
   * would confirm something that they cannot see.
   */
  async holdUntil(answer: Promise<unknown>): Promise<void> {
    this.#unanswered++;
    this.hold();
    await answer;
    this.#unanswered--;
    this.#draw();
  }

  #keyDown({ key, target }: KeyboardEvent): void {
    const inField = target instanceof HTMLInputElement;
    this.#pressBeganEarly = false;
    if (key === "Enter" || (key === " " && !inField)) {
      this.#pressBegins();
    } else if (key.length === 1 && !inField) {
      // A character outside a field is part of an entry or a scan. The next Space or Enter may be part of it too.
      this.hold();
    }
  }

  #pressBegins(): void {
    this.#pressBeganEarly = !this.isReady;
    if (this.#pressBeganEarly) this.hold();
  }

  /**
   * A click fires on release, which can be long after a press that began too early. So the release starts a new hold.
   */
  #pressEnds(): void {
    if (this.#pressBeganEarly) this.hold();
    this.#pressBeganEarly = false;
  }

  #draw(): void {
    setAttributes(this.#button, { "aria-disabled": !this.isReady && "true" });
  }
}

/** Drops the repeats of a held Enter, which would press one button after another. */
export function ignoreHeldEnter(until: AbortSignal): void {
  const check = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter") swallow(event);
  };
  addEventListener("keydown", check, { capture: true, signal: until });
}

/** Ignores the second half of a double tap or click, if the first half has put a different element under the finger. */
export function ignoreTapsOnWhatMoved(until: AbortSignal): void {
  let last: { button: Element; x: number; y: number; at: number } | undefined;
  let isEcho = false;
  const begin = ({ clientX, clientY }: PointerEvent): void => {
    isEcho =
      last !== undefined &&
      performance.now() - last.at < echoTime &&
      Math.hypot(clientX - last.x, clientY - last.y) < fingerWidth &&
      !last.button.contains(document.elementFromPoint(last.x, last.y));
  };
  const swallowIfEcho = (event: MouseEvent): void => {
    if (isEcho) swallow(event);
  };
  const click = (event: MouseEvent): void => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) return;
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (isEcho) swallow(event);
    else last = button ? { button, x: event.clientX, y: event.clientY, at: performance.now() } : undefined;
  };
  const options = { capture: true, signal: until };
  addEventListener("pointerdown", begin, options);
  // Mousedown is stopped too, because a panel closes on a mousedown on its backdrop.
  addEventListener("mousedown", swallowIfEcho, options);
  addEventListener("click", click, options);
}
