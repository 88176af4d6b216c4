import "./countdown.css";
import { words } from "../locales/words.ts";
import { millisecondsUntil, secondsUntil } from "../model/clock.ts";
import { DisposableElement } from "./disposable.ts";
import { setAttributes, setText, span, svg } from "./dom.ts";
import { playSound } from "./sound.ts";

/** In this many last seconds, the countdown ticks and is styled as urgent. */
const hurryFrom = 5;

/** The time left to bet, by the server's clock. */
export class BetCountdown extends DisposableElement {
  readonly #arc = svg("circle", { class: "arc", r: 45, pathLength: 1 });
  readonly #digits = span("digits");
  #closesAt: string | undefined;
  #totalTime = 1;
  #shown = -1;

  constructor() {
    super();
    setAttributes(this, { role: "timer", hidden: true });
    const dial = svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, svg("circle", { r: 45 }), this.#arc);
    this.append(dial, this.#digits);
  }

  /** Counts down to `closesAt`. A full ring stands for `totalSeconds`. Without `closesAt`, the countdown hides. */
  run(closesAt: string | undefined, totalSeconds: number): void {
    const wasRunning = this.#closesAt !== undefined;
    this.#closesAt = closesAt;
    this.#totalTime = totalSeconds * 1000;
    this.hidden = !closesAt;
    if (!wasRunning) this.#draw();
  }

  #draw(): void {
    if (!this.#closesAt || this.removed.aborted) return;
    const share = Math.min(1, Math.max(0, millisecondsUntil(this.#closesAt) / this.#totalTime));
    this.#arc.style.strokeDashoffset = String(share - 1);
    this.#showSeconds(secondsUntil(this.#closesAt));
    setTimeout(() => this.#draw(), 100);
  }

  #showSeconds(seconds: number): void {
    if (seconds === this.#shown) return;
    this.#shown = seconds;
    const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(this.#digits, seconds < 100 ? String(seconds) : minutes);
    setAttributes(this, {
      "aria-label": words().secondsLeft(seconds),
      "data-hurry": seconds <= hurryFrom,
      "data-long": seconds >= 100,
    });
    if (seconds > 0 && seconds <= hurryFrom) playSound("tick");
  }
}

customElements.define("bet-countdown", BetCountdown);
