import { div, html, radioGroup, section, setAttributes, setChildren, setText } from "../../../kit/dom.ts";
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
import type { LossLimit, Protection, Wish } from "../../../wire.ts";
import type { ProtectionSection, Save } from "./section.ts";

const periods = ["daily", "weekly", "monthly"] as const;
type Period = LossLimit["period"];
export type LimitKind = "loss" | "stake" | "deposit";

/** Returns the stricter of the operator's and the studio's limit in words, or "" if neither has set one. */
function imposedInWords(limit: LossLimit | undefined): string {
  const imposed = [limit?.operator_limit, limit?.studio_limit].map(cents).filter((amount) => amount > 0);
  return imposed.length > 0 ? words().protection.imposed(money(Math.min(...imposed))) : "";
}

const limitInWords = (amount: string): string => (cents(amount) ? money(cents(amount)) : words().protection.none);

/** One period's limit. Its field shows the limit in force. A raise that has not taken effect yet is shown below it. */
class LimitRow {
  readonly element: HTMLElement;
  readonly period: Period;
  readonly #kind: LimitKind;
  readonly #field: HTMLInputElement;
  readonly #lost = html("small");
  readonly #waiting = html("small");
  readonly #imposed = html("small");
  readonly #cancel: HTMLElement;
  readonly #raise: HTMLElement;
  /** Whether the player has typed in the field since it was last saved. */
  isEdited = false;
  limit: LossLimit | undefined;

  constructor(kind: LimitKind, period: Period) {
    const labels = words().protection;
    const attributes = {
      class: "field",
      placeholder: labels.none,
      inputmode: "decimal",
      maxlength: 20,
      autocomplete: "off",
    };
    this.#kind = kind;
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

  /** The server leaves out a kind of which no limit is set, and then does not say how much has been used. */
  show(given: LossLimit | undefined): void {
    const limit = given ?? { period: this.period, limit: "0", lost: "0", next: "0" };
    const labels = words().protection;
    this.limit = limit;
    if (!this.isEdited) this.#field.value = cents(limit.limit) ? typedAmount(cents(limit.limit)) : "";
    setText(this.#lost, given ? labels.used[this.#kind](money(cents(limit.lost))) : "");
    setText(this.#imposed, imposedInWords(limit));
    setAttributes(this.#imposed, { hidden: !imposedInWords(limit) });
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
    const { limit = "0", next = "0", next_at } = this.limit ?? {};
    const name = labels.periods[this.period];
    const own = next_at
      ? labels.waits(name, limitInWords(limit), dateTime(next_at, "short"), limitInWords(next))
      : labels.inForce(name, limitInWords(limit));
    return `${own} ${imposedInWords(this.limit)}`.trim();
  }
}

/**
 * Returns the rows that Save sends. If nothing was typed, those are the rows with a waiting raise. Their fields show the
 * limits in force, so saving them cancels the raises.
 */
function rowsToSave(rows: LimitRow[]): LimitRow[] {
  const edited = rows.filter((row) => row.isEdited);
  return edited.length > 0 ? edited : rows.filter((row) => row.limit?.next_at);
}

function limitsOfKind(kind: LimitKind, save: Save, zone: string): ProtectionSection {
  const labels = words().protection;
  const rows = periods.map((period) => new LimitRow(kind, period));
  const show = (protection: Protection): void => {
    const limits = protection[`${kind}_limits`];
    for (const row of rows) row.show(limits?.find((limit) => limit.period === row.period));
  };
  // The server cancels a waiting raise when it is sent the limit that is in force.
  const submit = async (button: string): Promise<string> => {
    const cancelled = rows.filter((row) => row.period === button);
    const changed = cancelled.length > 0 ? cancelled : rowsToSave(rows);
    if (changed.length === 0) return labels.unchanged;
    const change: Wish = {};
    for (const row of changed) {
      change[`${row.period}_${kind}_limit`] = cancelled.length > 0 ? row.limit?.limit : wireAmount(row.read());
    }
    const sent = new Map(changed.map((row) => [row, row.typed]));
    const saved = await save(change);
    for (const [row, typed] of sent) row.isEdited = row.typed !== typed;
    show(saved);
    return changed.map((row) => row.describe()).join(" ");
  };
  const saveButton = html("button", { class: "button primary" }, words().save);
  const fields = reportingForm(submit, ...rows.map((row) => row.element), saveButton);
  const note = html("p", {}, `${labels.limitNotes[kind]} ${labels.limitsNote(zone)}`);
  return { element: div("limits-of-kind", note, fields), show };
}

/** Shows one kind of limit at a time. What is typed for another stays there. */
export function limits(kinds: LimitKind[], save: Save, zone: string): ProtectionSection {
  const labels = words().protection;
  const forms = new Map(kinds.map((kind) => [kind, limitsOfKind(kind, save, zone)]));
  const shown = div("");
  const choose = (kind: LimitKind): void => {
    setChildren(shown, forms.get(kind)?.element);
  };
  choose("loss");
  const choices = kinds.map((value) => ({ value, label: labels.kinds[value] }));
  return {
    element: section(labels.ownLimits, radioGroup("segments", labels.ownLimits, choices, "loss", choose), shown),
    show: (protection) => {
      for (const form of forms.values()) form.show(protection);
    },
  };
}
