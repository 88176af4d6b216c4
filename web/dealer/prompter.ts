import "./prompter.css";
import { BetCountdown } from "../kit/countdown.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { playSound, speak } from "../kit/sound.ts";
import type { Action, StaffMove, Step } from "./desk.ts";
import { EchoDetector, EchoGuard } from "./echoes.ts";
import { text } from "./locales/text.ts";

/**
 * The space bar acts only after this many milliseconds. If the space starts a scan, the scan's next key arrives within
 * that time and cancels it.
 */
const spaceDelay = 70;
/** A prompt with more letters may take two lines. */
const longestLine = 24;

interface PrompterListener {
  send(move: StaffMove): void;
  /** Performs an action, or first asks for the confirmation or the card that it needs. */
  act(action: Action, byButton: boolean): void;
}

/** Shows the dealer's next step, the large button that performs it, and the buttons of the other actions. */
export class Prompter {
  readonly element: HTMLElement;
  readonly countdown = new BetCountdown();
  readonly primaryButton = html("button", { type: "button", class: "button primary go" });
  readonly actions = div("actions");
  readonly #prompt = html("h2", { class: "say", "aria-live": "polite" });
  readonly #hint = html("p", { class: "say-hint", dir: "auto" });
  readonly #notice = html("p", { class: "say-notice", role: "status", dir: "auto" });
  readonly #refusal = html("p", { class: "say-refusal", role: "alert" });
  readonly #listener: PrompterListener;
  readonly #guard: EchoGuard;
  readonly #repeats = new EchoDetector();
  #step: Step = { prompt: "" };
  #actions: Action[] = [];

  constructor(entry: Element, listener: PrompterListener, until: AbortSignal) {
    this.#listener = listener;
    this.#guard = new EchoGuard(this.primaryButton, until);
    this.element = div(
      "prompter",
      div("say-words", this.#prompt, this.#hint, this.#notice, this.#refusal),
      entry,
      this.countdown,
    );
    this.primaryButton.addEventListener("click", () => this.#pressPrimary());
    addEventListener("keydown", (event) => this.#press(event), { signal: until });
    // The key that closes a panel may be pressed twice, and the second press must not reach the large button.
    addEventListener("close", () => this.#guard.hold(), { capture: true, signal: until });
  }

  /**
   * Disables the large button until a move is answered. A reveal is exempt, so cards can be shown as fast as the dealer
   * turns them.
   */
  awaitAnswer(move: StaffMove, answer: Promise<unknown>): void {
    if (move.type !== "reveal") void this.#guard.holdUntil(answer);
  }

  show(step: Step, actions: Action[]): void {
    const before = this.#step.primary?.move.type;
    const now = step.primary?.move.type;
    const isNewPrompt = step.prompt !== this.#step.prompt;
    // A refusal on screen belongs to the previous step.
    if (isNewPrompt) this.refuse("");
    if (before !== now || (isNewPrompt && now !== "reveal")) this.#guard.hold();
    this.#step = step;
    setAttributes(this.#prompt, { "data-long": step.prompt.length > longestLine });
    setText(this.#prompt, step.prompt);
    setText(this.#hint, step.hint ?? "");
    setAttributes(this.primaryButton, { hidden: !step.primary });
    setChildren(this.primaryButton, step.primary?.name, html("kbd", {}, text().space));
    // The buttons are reused, so that they keep the keyboard focus.
    this.#actions = actions;
    while (this.actions.children.length > actions.length) this.actions.lastElementChild?.remove();
    for (const [i, { name, key, allowed }] of actions.entries()) {
      let button = this.actions.children[i];
      if (!button) {
        const onclick = (): void => this.#act(this.#actions[i], true);
        button = html("button", { type: "button", class: "button", onclick });
        this.actions.append(button);
      }
      setAttributes(button, { "aria-disabled": String(!allowed) });
      setChildren(button, span("", name), key && html("kbd", {}, key));
    }
  }

  /** Shows what a supervisor has done, below the prompt. An empty sentence clears it. */
  notify(sentence: string): void {
    setText(this.#notice, sentence);
  }

  /**
   * Shows a refusal and speaks it, because a dealer is looking at the cards or the camera. An empty sentence clears the
   * last one.
   */
  refuse(sentence: string): void {
    setText(this.#refusal, sentence);
    if (!sentence) return;
    playSound("refusal");
    speak(sentence);
  }

  #press(event: KeyboardEvent): void {
    if (event.repeat || document.querySelector("dialog[open]")) return;
    const action = this.#actions.find(({ key }) => key === event.key);
    const isFree = !(event.target instanceof Element && event.target.closest("input, select, button, a"));
    if (!action && !(event.key === " " && isFree)) return;
    event.preventDefault();
    if (action) this.#act(action, false);
    else if (this.#guard.isReady) setTimeout(() => this.#pressPrimary(), spaceDelay);
  }

  #pressPrimary(): void {
    const move = this.#step.primary?.move;
    if (move && this.#guard.isReady) this.#listener.send(move);
  }

  #act(action: Action | undefined, byButton: boolean): void {
    if (!action?.allowed || this.#repeats.isEcho(action.name)) return;
    if (!action.question) this.#repeats.record(action.name);
    this.#listener.act(action, byButton);
  }
}
