import "./prompter.css";
import { BetCountdown } from "../kit/countdown.ts";
import { div, fill, html, set, span, write } from "../kit/dom.ts";
import { play, speak } from "../kit/sound.ts";
import type { Action, Order, Step } from "./desk.ts";
import { Guard, Repeats } from "./echoes.ts";
import { text } from "./locales/text.ts";

/** The space bar acts after this many milliseconds, by which time a scan that starts with a space has given itself away. */
const spaceDelay = 70;
/** A prompt with more letters may take two lines. */
const longestLine = 24;

interface PrompterListener {
  send(order: Order): void;
  /** Does an action, or asks for what it needs first. */
  act(action: Action, byButton: boolean): void;
}

/** The one next thing to do, the button that does it, and the other things that can be done. */
export class Prompter {
  readonly element: HTMLElement;
  readonly countdown = new BetCountdown();
  readonly go = html("button", { type: "button", class: "button primary go" });
  readonly actions = div("actions");
  readonly #say = html("h2", { class: "say", "aria-live": "polite" });
  readonly #hint = html("p", { class: "say-hint", dir: "auto" });
  readonly #refusal = html("p", { class: "say-refusal", role: "alert" });
  readonly #listener: PrompterListener;
  readonly #guard: Guard;
  readonly #repeats = new Repeats();
  #step: Step = { say: "" };
  #actions: Action[] = [];

  constructor(entry: Element, listener: PrompterListener, until: AbortSignal) {
    this.#listener = listener;
    this.#guard = new Guard(this.go, until);
    this.element = div("prompter", div("say-words", this.#say, this.#hint, this.#refusal), entry, this.countdown);
    this.go.addEventListener("click", () => this.#goOn());
    addEventListener("keydown", (event) => this.#press(event), { signal: until });
    // The key that closes a panel may be pressed twice.
    addEventListener("close", () => this.#guard.hold(), { capture: true, signal: until });
  }

  /** Disables the large button until a command is answered. Cards can be shown as quickly as the dealer turns them. */
  awaitAnswer(order: Order, answer: Promise<unknown>): void {
    if (order.type !== "reveal") void this.#guard.holdUntil(answer);
  }

  show(step: Step, actions: Action[]): void {
    const [before, now] = [this.#step.go?.order.type, step.go?.order.type];
    const isNewPrompt = step.say !== this.#step.say;
    // A refusal was about the step before.
    if (isNewPrompt) this.refuse("");
    if (before !== now || (isNewPrompt && now !== "reveal")) this.#guard.hold();
    this.#step = step;
    write(set(this.#say, { "data-long": step.say.length > longestLine }), step.say);
    write(this.#hint, step.hint ?? "");
    fill(set(this.go, { hidden: !step.go }), step.go?.name, html("kbd", {}, text().space));
    // The buttons stay, so that the keyboard keeps its place.
    this.#actions = actions;
    while (this.actions.children.length > actions.length) this.actions.lastElementChild?.remove();
    for (const [i, { name, key, allowed }] of actions.entries()) {
      const onclick = (): void => this.#act(this.#actions[i], true);
      const button =
        this.actions.children[i] ??
        this.actions.appendChild(html("button", { type: "button", class: "button", onclick }));
      fill(set(button, { "aria-disabled": String(!allowed) }), span("", name), key && html("kbd", {}, key));
    }
  }

  /** A dealer looks at the cards and the camera, so a refusal must be heard. An empty one clears the last. */
  refuse(sentence: string): void {
    write(this.#refusal, sentence);
    if (!sentence) return;
    play("refusal");
    speak(sentence);
  }

  #press(event: KeyboardEvent): void {
    if (event.repeat || document.querySelector("dialog[open]")) return;
    const action = this.#actions.find(({ key }) => key === event.key);
    const isFree = !(event.target instanceof Element && event.target.closest("input, select, button, a"));
    if (!action && !(event.key === " " && isFree)) return;
    event.preventDefault();
    if (action) this.#act(action, false);
    else if (this.#guard.isReady) setTimeout(() => this.#goOn(), spaceDelay);
  }

  #goOn(): void {
    const order = this.#step.go?.order;
    if (order && this.#guard.isReady) this.#listener.send(order);
  }

  #act(action: Action | undefined, byButton: boolean): void {
    if (!action?.allowed || this.#repeats.isEcho(action.name)) return;
    if (!action.ask) this.#repeats.note(action.name);
    this.#listener.act(action, byButton);
  }
}
