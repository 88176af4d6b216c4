import "./form.css";
import { div, html, setChildren, setText } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { words } from "../locales/words.ts";
import type { Signal } from "../model/signal.ts";
import { localProblem, Refused } from "../net/api.ts";
import type { Problem, Table } from "../wire.ts";
import type { Form, Review, StaffMove } from "./desk.ts";
import { EchoGuard } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { SubjectBinding } from "./subject.ts";

/** The table that a supervisor's forms act on. */
export interface SupervisedTable {
  table: Signal<Table>;
  send(move: StaffMove): Promise<Problem | undefined>;
  refusals: Record<string, string>;
}

const textField = (value = ""): HTMLInputElement =>
  html("input", { class: "field", value, maxlength: 200, autocomplete: "off", dir: "auto" });

/** One of a supervisor's forms. If it moves money, the first submit shows a review and only the second sends it. */
export class FormPanel {
  readonly #form: Form;
  readonly #supervised: SupervisedTable;
  readonly #fields: HTMLInputElement[];
  readonly #reason = textField();
  readonly #review = html("div", { class: "review", role: "status" });
  readonly #button: HTMLButtonElement;
  readonly #binding: SubjectBinding;
  readonly #closed: AbortSignal;
  readonly #guard: EchoGuard;
  /**
   * Counts edits and corrections. A review that was still loading when one happened is out of date, and is not shown.
   */
  #changes = 0;

  constructor(shown: Form, supervised: SupervisedTable) {
    this.#form = shown;
    this.#supervised = supervised;
    const fields = shown.fields ?? [];
    this.#fields = fields.map(({ value }) => textField(value));
    this.#button = html("button", { class: "button primary" }, shown.name);
    this.#binding = new SubjectBinding(shown.subject, supervised.table, this.#button);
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
    this.#guard = new EchoGuard(this.#button, this.#closed);
    this.#binding.watch(this.#closed);
    this.#dropReviewOnCorrections();
    const firstEmpty = [...this.#fields, this.#reason].find((input) => !input.value);
    firstEmpty?.focus();
  }

  /** Another supervisor's correction changes the sums that were reviewed. */
  #dropReviewOnCorrections(): void {
    let latest = this.#supervised.table.value.floor.corrected?.at;
    this.#supervised.table.watch(({ floor }) => {
      if (floor.corrected?.at !== latest) this.#dropReview();
      latest = floor.corrected?.at;
    }, this.#closed);
  }

  async #submit(): Promise<void> {
    const isReviewed = this.#review.hasChildNodes();
    if (this.#button.disabled || (isReviewed && !this.#guard.isReady)) return;
    try {
      // Screens show a round as #studio.5, and a supervisor may copy it with the #.
      const values = this.#fields.map((input) => input.value.trim().replace(/^#/, ""));
      if (!this.#reason.value.trim()) throw new Refused(localProblem("bad_reason"));
      const move = { ...this.#form.move(values), reason: this.#reason.value };
      if (this.#form.review && !isReviewed) {
        await this.#showReview(this.#form.review(move, this.#supervised.table.value));
      } else {
        await this.#send(move);
      }
    } catch (error) {
      throw error instanceof Refused ? new Refused(error.problem, this.#supervised.refusals) : error;
    }
  }

  async #showReview(loading: Review | Promise<Review>): Promise<void> {
    const changes = this.#changes;
    const { summary, details = [], warning } = await loading;
    if (changes !== this.#changes) return;
    setChildren(
      this.#review,
      html("b", {}, summary),
      ...details.map((detail) => div("review-detail", detail)),
      warning && div("review-warning", warning),
    );
    setText(this.#button, text().supervision.confirm);
    this.#guard.hold();
    this.#button.scrollIntoView({ block: "nearest" });
  }

  #dropReview(): void {
    this.#changes++;
    setChildren(this.#review);
    setText(this.#button, this.#form.name);
  }

  async #send(move: StaffMove): Promise<void> {
    const problem = await this.#binding.sending(() => this.#supervised.send(move));
    if (problem?.code === "needs_approval" && !this.#closed.aborted) {
      // The move now waits for a second person. Only the back office shows whether they approve it.
      const toOffice = html(
        "a",
        { class: "button", href: "/office/approvals", target: "_blank" },
        text().supervision.approvals,
      );
      openPanel(this.#form.name, html("p", { role: "status" }, text().refusals.needs_approval), toOffice);
      return;
    }
    if (problem) throw new Refused(problem);
    // On a slow link, the supervisor may have opened another panel by now.
    if (!this.#closed.aborted) closePanel();
  }
}
