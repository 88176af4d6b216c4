import "./prompter.css";
import { BetCountdown } from "../kit/countdown.ts";
import { div, fill, html, set, span, write } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { play, speak } from "../kit/sound.ts";
import type { Action, Order, Step } from "./desk.ts";
import { text } from "./locales/text.ts";

/** A second press this soon is a slip: it would pay a round and open the next before anyone had seen the result. */
const bounceTime = 500;
/** A prompt with more letters may take two lines. */
const longestLine = 24;

/** The one next thing to do, the button that does it, and the other things that can be done. */
export class Prompter {
  readonly element: HTMLElement;
  readonly countdown = new BetCountdown();
  readonly go = html("button", { type: "button", class: "button primary go" });
  readonly actions = div("actions");
  readonly #say = html("h2", { class: "say", "aria-live": "polite" });
  readonly #hint = html("p", { class: "say-hint", dir: "auto" });
  readonly #refusal = html("p", { class: "say-refusal", role: "alert" });
  readonly #send: (order: Order) => void;
  readonly #askForEntry: (action: Action) => void;
  #step: Step = { say: "" };
  #actions: Action[] = [];
  #wentAt = 0;

  constructor(echo: Element, send: (order: Order) => void, askForEntry: (action: Action) => void, until: AbortSignal) {
    this.#send = send;
    this.#askForEntry = askForEntry;
    this.element = div("prompter", div("say-words", this.#say, this.#hint, this.#refusal), echo, this.countdown);
    this.go.addEventListener("click", () => this.#goOn());
    addEventListener("keydown", (event) => this.#press(event), { signal: until });
  }

  show(step: Step, actions: Action[]): void {
    // A refusal was about the step before.
    if (step.say !== this.#step.say) this.refuse("");
    this.#step = step;
    write(set(this.#say, { "data-long": step.say.length > longestLine }), step.say);
    write(this.#hint, step.hint ?? "");
    fill(set(this.go, { hidden: !step.go }), step.go?.name, html("kbd", {}, text().space));
    // The buttons stay, so that the keyboard keeps its place.
    this.#actions = actions;
    while (this.actions.children.length > actions.length) this.actions.lastElementChild?.remove();
    for (const [i, { name, key, allowed }] of actions.entries()) {
      const onclick = (): void => this.#act(this.#actions[i]);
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
    if (action) this.#act(action);
    else this.#goOn();
  }

  #goOn(): void {
    const order = this.#step.go?.order;
    if (!order || (order.type !== "reveal" && performance.now() - this.#wentAt < bounceTime)) return;
    this.#wentAt = performance.now();
    this.#send(order);
  }

  #act(action: Action | undefined): void {
    if (!action?.allowed) return;
    if (action.needsEntry) this.#askForEntry(action);
    else if (action.ask) this.#ask(action);
    else this.#send(action.order);
  }

  #ask({ name, ask, order, takesReason }: Action): void {
    const reason = html("input", { class: "field", maxlength: 200, autocomplete: "off", dir: "auto" });
    const confirm = html("button", { class: "button primary" }, name);
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      closePanel();
      this.#send({ ...order, reason: reason.value.trim() || undefined });
    };
    const field = takesReason && html("label", {}, text().optionalReason, reason);
    openPanel(name, html("p", { class: "question" }, ask), html("form", { class: "fields", onsubmit }, field, confirm));
    (takesReason ? reason : confirm).focus();
  }
}
