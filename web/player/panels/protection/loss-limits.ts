import { div, html, section, setAttributes, setText } from "../../../kit/dom.ts";
import { reportingForm } from "../../../kit/form.ts";
import {
  type Cents,
  cents,
  dateTime,
  money,
  parseTypedAmount,
  typedAmount,
  wireAmount,
} from "../../../locales/format.ts";
import { words } from "../../../locales/words.ts";
import { localProblem, Refused } from "../../../net/api.ts";
import type { LossLimit, Wish } from "../../../wire.ts";
import type { ProtectionSection, Save } from "./section.ts";

const periods = ["daily", "weekly", "monthly"] as const;
type Period = LossLimit["period"];

const limitInWords = (amount: string): string => (cents(amount) ? money(cents(amount)) : words().protection.none);

/** One period's limit. Its field has the limit in force, and a looser one that is waiting stands below it. */
class LimitRow {
  readonly element: HTMLElement;
  readonly period: Period;
  readonly #field: HTMLInputElement;
  readonly #lost = html("small");
  readonly #waiting = html("small");
  readonly #imposed = html("small");
  readonly #cancel: HTMLElement;
  readonly #raise: HTMLElement;
  /** Whether the player has typed in the field since it was last saved. */
  isEdited = false;
  limit: LossLimit | undefined;

  constructor(period: Period) {
    const labels = words().protection;
    const attributes = {
      class: "field",
      placeholder: labels.none,
      inputmode: "decimal",
      maxlength: 20,
      autocomplete: "off",
    };
    this.period = period;
    this.#field = html("input", attributes);
    this.#field.addEventListener("input", () => {
      this.isEdited = true;
    });
    this.#cancel = html(
      "button",
      {
        type: "button",
        class: "button",
        value: period,
        "aria-label": `${labels.cancelRaise}: ${labels.periods[period]}`,
      },
      labels.cancelRaise,
    );
    // It is not a submit button, because Enter in a field presses the first of those.
    this.#cancel.addEventListener("click", () =>
      this.#field.form?.dispatchEvent(new SubmitEvent("submit", { submitter: this.#cancel })),
    );
    this.#raise = div("waiting-raise", this.#waiting, this.#cancel);
    this.element = div(
      "limit-row",
      html("label", {}, labels.periods[period], this.#field),
      this.#lost,
      this.#imposed,
      this.#raise,
    );
  }

  show(limit: LossLimit | undefined): void {
    if (!limit) return;
    const labels = words().protection;
    this.limit = limit;
    if (!this.isEdited) this.#field.value = cents(limit.limit) ? typedAmount(cents(limit.limit)) : "";
    setText(this.#lost, labels.lost(money(cents(limit.lost))));
    setText(this.#imposed, limit.operator_limit ? labels.imposed(money(cents(limit.operator_limit))) : "");
    setAttributes(this.#imposed, { hidden: !limit.operator_limit });
    setText(
      this.#waiting,
      limit.next_at ? labels.from(dateTime(limit.next_at, "short"), limitInWords(limit.next)) : "",
    );
    if (!limit.next_at && this.#cancel === document.activeElement) this.#field.focus();
    setAttributes(this.#raise, { hidden: !limit.next_at });
  }

  get typed(): string {
    return this.#field.value;
  }

  /**
   * The API takes 0 as "no limit", but a player who types 0 may mean "no losses at all". So a typed 0 is refused, and
   * only an empty field removes a limit.
   */
  read(): Cents {
    if (!this.#field.value.trim()) return 0;
    const amount = parseTypedAmount(this.#field.value);
    if (!amount) throw new Refused(localProblem("bad_amount"));
    return amount;
  }

  /** Says what holds now, and what is waiting. */
  describe(): string {
    const labels = words().protection;
    const { limit = "0", next = "0", next_at, operator_limit } = this.limit ?? {};
    const name = labels.periods[this.period];
    const own = next_at
      ? labels.waits(name, limitInWords(limit), dateTime(next_at, "short"), limitInWords(next))
      : labels.inForce(name, limitInWords(limit));
    return operator_limit ? `${own} ${labels.imposed(money(cents(operator_limit)))}` : own;
  }
}

/** Returns the rows that Save sends. With nothing typed, it confirms the limits that the fields show, so no raise goes on. */
function rowsToSave(rows: LimitRow[]): LimitRow[] {
  const edited = rows.filter((row) => row.isEdited);
  return edited.length > 0 ? edited : rows.filter((row) => row.limit?.next_at);
}

export function lossLimits(save: Save, zone: string): ProtectionSection {
  const labels = words().protection;
  const rows = periods.map((period) => new LimitRow(period));
  const show = (limits: LossLimit[]): void => {
    for (const row of rows) row.show(limits.find((limit) => limit.period === row.period));
  };
  // The server cancels a waiting raise when it is sent the limit that is in force.
  const submit = async (button: string): Promise<string> => {
    const cancelled = rows.filter((row) => row.period === button);
    const changed = cancelled.length > 0 ? cancelled : rowsToSave(rows);
    if (changed.length === 0) return labels.unchanged;
    const change: Wish = {};
    for (const row of changed) {
      change[`${row.period}_loss_limit`] = cancelled.length > 0 ? row.limit?.limit : wireAmount(row.read());
    }
    const sent = new Map(changed.map((row) => [row, row.typed]));
    const saved = await save(change);
    for (const [row, typed] of sent) row.isEdited = row.typed !== typed;
    show(saved.loss_limits);
    return changed.map((row) => row.describe()).join(" ");
  };
  const saveButton = html("button", { class: "button primary" }, words().save);
  const fields = reportingForm(submit, ...rows.map((row) => row.element), saveButton);
  return {
    element: section(labels.lossLimits, labels.lossNote(zone), fields),
    show: (protection) => show(protection.loss_limits),
  };
}
