// A gesture often has an echo: the second half of a double tap or of a double Enter, a key that repeats, or a scanner's
// second line ending. The echo must not act on whatever the gesture has just brought up.

import { set } from "../kit/dom.ts";

/** A press that follows another within this many milliseconds is taken for its echo. */
export const echoTime = 500;
/** The two halves of a double tap land within this many pixels of each other. */
const fingerWidth = 40;

/** Notices the same thing being done twice within the echo time. */
export class Repeats {
  #last = { what: "", at: Number.NEGATIVE_INFINITY };

  note(what: string): void {
    this.#last = { what, at: performance.now() };
  }

  isEcho(what: string): boolean {
    return what === this.#last.what && performance.now() - this.#last.at < echoTime;
  }
}

/** Keeps a button disabled from a `hold` until the keyboard and the pointer have been still for the echo time. */
export class Guard {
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

  /** Holds the button until a command is answered. On a stalled link, the screen does not show what it would confirm. */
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
    if (key === "Enter" || (key === " " && !inField)) this.#pressBegins();
    // A character outside a field belongs to an entry or a scan, and so may the Space or Enter that comes next.
    else if (key.length === 1 && !inField) this.hold();
  }

  #pressBegins(): void {
    this.#pressBeganEarly = !this.isReady;
    if (this.#pressBeganEarly) this.hold();
  }

  /** A button is clicked when it is let go, which can be long after a press that came too early. */
  #pressEnds(): void {
    if (this.#pressBeganEarly) this.hold();
    this.#pressBeganEarly = false;
  }

  #draw(): void {
    set(this.#button, { "aria-disabled": !this.isReady && "true" });
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Drops the repeats of a held Enter, which would press one button after another. */
export function ignoreHeldEnter(until: AbortSignal): void {
  const check = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter") swallow(event);
  };
  addEventListener("keydown", check, { capture: true, signal: until });
}

/** Drops the second half of a double tap or click, if the first half has put something else under the finger. */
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
  const click = (event: MouseEvent): void => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) return;
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (isEcho) swallow(event);
    else last = button ? { button, x: event.clientX, y: event.clientY, at: performance.now() } : undefined;
  };
  const options = { capture: true, signal: until };
  addEventListener("pointerdown", begin, options);
  // A panel closes when its backdrop is pressed.
  addEventListener("mousedown", (event) => isEcho && swallow(event), options);
  addEventListener("click", click, options);
}
