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
  /** Shows a refusal on the console itself, for a form that has been closed. */
  refuse(sentence: string): void;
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
  /** The review that is on screen, if any. */
  #reviewed: Review | undefined;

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
    const reviewed = this.#reviewed;
    if (this.#button.disabled || (reviewed && !this.#guard.isReady)) return;
    try {
      // Screens show a round as #studio.5, and a supervisor may copy it with the #.
      const values = this.#fields.map((input) => input.value.trim().replace(/^#/, ""));
      if (!this.#reason.value.trim()) throw new Refused(localProblem("bad_reason"));
      const move = { ...this.#form.move(values), reason: this.#reason.value };
      if (await this.#mayBeSent(move, reviewed)) await this.#send(move);
    } catch (error) {
      const refusals = { ...this.#supervised.refusals, outdated_review: text().review.outdated };
      throw error instanceof Refused ? new Refused(error.problem, refusals) : error;
    }
  }

  /**
   * Reports whether the move needs no review, or still does what its review says. Otherwise it shows a new review. A past
   * round is reviewed again on confirming, because on a stalled link the page has not heard of another supervisor's
   * correction.
   */
  async #mayBeSent(move: StaffMove, reviewed: Review | undefined): Promise<boolean> {
    if (!this.#form.review || (reviewed && !move.of)) return true;
    const changes = this.#changes;
    const loading = this.#form.review(move, this.#supervised.table.value);
    const review = await (reviewed ? this.#sayIfClosedDuring(loading) : loading);
    if (this.#closed.aborted) return false;
    const isCurrent = changes === this.#changes;
    if (isCurrent && JSON.stringify(review) === JSON.stringify(reviewed)) return true;
    if (isCurrent) this.#showReview(review);
    if (reviewed) throw new Refused(localProblem("outdated_review"));
    return false;
  }

  /** Closing the form while its confirmation is being checked sends nothing, and the supervisor must know that. */
  async #sayIfClosedDuring(checking: Review | Promise<Review>): Promise<Review> {
    const say = (): void => this.#supervised.refuse(text().review.abandoned(this.#form.name));
    this.#closed.addEventListener("abort", say);
    try {
      return await checking;
    } finally {
      this.#closed.removeEventListener("abort", say);
    }
  }

  #showReview(review: Review): void {
    const { summary, details = [], warning } = review;
    this.#reviewed = review;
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
    this.#reviewed = undefined;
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
