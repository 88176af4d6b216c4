import "./countdown.css";
import { words } from "../locales/words.ts";
import { millisecondsUntil, secondsUntil } from "../model/clock.ts";
import { DisposableElement } from "./disposable.ts";
import { setAttributes, setText, span, svg } from "./dom.ts";
import { playSound } from "./sound.ts";

/** In this many last seconds, the countdown ticks and is styled as urgent. */
const hurryFrom = 5;

interface CountdownOptions {
  /** Whether the last seconds pass without ticks. */
  isSilent?: boolean;
  /** What a screen reader is told. By default, the seconds are those left to bet. */
  describe?(seconds: number): string;
}

/** The time that is left, by the server's clock. */
export class BetCountdown extends DisposableElement {
  readonly #arc = svg("circle", { class: "arc", r: 45, pathLength: 1 });
  readonly #digits = span("digits");
  #closesAt: string | undefined;
  #totalTime = 1;
  #shown = -1;
  #timer = 0;
  readonly #options: CountdownOptions;

  constructor(options: CountdownOptions = {}) {
    super();
    this.#options = options;
    setAttributes(this, { role: "timer", hidden: true });
    const dial = svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, svg("circle", { r: 45 }), this.#arc);
    this.append(dial, this.#digits);
  }

  /** Counts down to `closesAt`. A full ring stands for `totalSeconds`. Without `closesAt`, the countdown hides. */
  run(closesAt: string | undefined, totalSeconds: number): void {
    this.#closesAt = closesAt;
    this.#totalTime = totalSeconds * 1000;
    this.hidden = !closesAt;
    this.#draw();
  }

  #draw(): void {
    clearTimeout(this.#timer);
    if (!this.#closesAt || this.removed.aborted) return;
    const share = Math.min(1, Math.max(0, millisecondsUntil(this.#closesAt) / this.#totalTime));
    this.#arc.style.strokeDashoffset = String(share - 1);
    this.#showSeconds(secondsUntil(this.#closesAt));
    this.#timer = setTimeout(() => this.#draw(), 100);
  }

  #showSeconds(seconds: number): void {
    if (seconds === this.#shown) return;
    this.#shown = seconds;
    const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(this.#digits, seconds < 100 ? String(seconds) : minutes);
    setAttributes(this, {
      "aria-label": (this.#options.describe ?? words().secondsLeft)(seconds),
      "data-hurry": seconds <= hurryFrom,
      "data-long": seconds >= 100,
    });
    if (seconds > 0 && seconds <= hurryFrom && !this.#options.isSilent) playSound("tick");
  }
}

customElements.define("bet-countdown", BetCountdown);
