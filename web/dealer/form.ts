import "./form.css";
import { div, fill, html, write } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { words } from "../locales/words.ts";
import type { Signal } from "../model/signal.ts";
import { localProblem, Refused } from "../net/api.ts";
import type { Problem, Table } from "../wire.ts";
import type { Form, Order, Review } from "./desk.ts";
import { Guard } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { Binding } from "./subject.ts";

/** The table that a supervisor's forms act on. */
export interface Supervised {
  table: Signal<Table>;
  send(order: Order): Promise<Problem | undefined>;
  refusals: Record<string, string>;
}

const textField = (value = ""): HTMLInputElement =>
  html("input", { class: "field", value, maxlength: 200, autocomplete: "off", dir: "auto" });

/** One of a supervisor's forms. If it moves money, the first submit shows a review and only the second sends it. */
export class FormPanel {
  readonly #form: Form;
  readonly #at: Supervised;
  readonly #fields: HTMLInputElement[];
  readonly #reason = textField();
  readonly #review = html("div", { class: "review", role: "status" });
  readonly #button: HTMLButtonElement;
  readonly #binding: Binding;
  readonly #closed: AbortSignal;
  readonly #guard: Guard;
  /** Counts changes, so that a review which was still loading at the time of one is not shown. */
  #changes = 0;

  constructor(shown: Form, at: Supervised) {
    this.#form = shown;
    this.#at = at;
    const fields = shown.fields ?? [];
    this.#fields = fields.map(({ value }) => textField(value));
    this.#button = html("button", { class: "button primary" }, shown.name);
    this.#binding = new Binding(shown.about, at.table, this.#button);
    const element = form(
      "fields",
      () => this.#submit(),
      ...fields.map(({ label }, i) => html("label", {}, label, this.#fields[i])),
      html("label", {}, words().reason, this.#reason),
      this.#review,
      this.#binding.notice,
      this.#button,
    );
    element.addEventListener("input", () => this.#dropReview());
    this.#closed = openPanel(shown.name, this.#binding.heading, html("p", {}, shown.note), element);
    this.#guard = new Guard(this.#button, this.#closed);
    this.#binding.watch(this.#closed);
    this.#dropReviewOnCorrections();
    [...this.#fields, this.#reason].find((input) => !input.value)?.focus();
  }

  /** Another supervisor's correction changes the sums that were reviewed. */
  #dropReviewOnCorrections(): void {
    let latest = this.#at.table.value.floor.corrected?.at;
    this.#at.table.watch(({ floor }) => {
      if (floor.corrected?.at !== latest) this.#dropReview();
      latest = floor.corrected?.at;
    }, this.#closed);
  }

  async #submit(): Promise<void> {
    const isReviewed = this.#review.hasChildNodes();
    if (this.#button.disabled || (isReviewed && !this.#guard.isReady)) return;
    try {
      // Screens show a round's id after a number sign.
      const values = this.#fields.map((input) => input.value.trim().replace(/^#/, ""));
      if (!this.#reason.value.trim()) throw new Refused(localProblem("bad_reason"));
      const order = { ...this.#form.order(values), reason: this.#reason.value };
      if (this.#form.review && !isReviewed) await this.#showReview(this.#form.review(order, this.#at.table.value));
      else await this.#send(order);
    } catch (error) {
      throw error instanceof Refused ? new Refused(error.problem, this.#at.refusals) : error;
    }
  }

  async #showReview(loading: Review | Promise<Review>): Promise<void> {
    const changes = this.#changes;
    const { summary, details = [], warning } = await loading;
    if (changes !== this.#changes) return;
    fill(
      this.#review,
      html("b", {}, summary),
      ...details.map((detail) => div("review-detail", detail)),
      warning && div("review-warning", warning),
    );
    write(this.#button, text().supervision.confirm);
    this.#guard.hold();
    this.#button.scrollIntoView({ block: "nearest" });
  }

  #dropReview(): void {
    this.#changes++;
    fill(this.#review);
    write(this.#button, this.#form.name);
  }

  async #send(order: Order): Promise<void> {
    const problem = await this.#binding.sending(() => this.#at.send(order));
    if (problem) throw new Refused(problem);
    // On a slow link, the supervisor may have opened another panel by now.
    if (!this.#closed.aborted) closePanel();
  }
}
