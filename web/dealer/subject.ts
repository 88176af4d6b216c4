// A subject is what a form or a question was opened for, such as one round. The table can move on while the panel is
// open, and the panel must then not act on the next round.

import { html, setText } from "../kit/dom.ts";
import type { Signal } from "../model/signal.ts";
import type { Table } from "../wire.ts";
import { text } from "./locales/text.ts";

export interface Subject {
  /** Such as "Round #studio.5". */
  name: string;
  /** Reports whether a move that is sent now would still apply to this subject. */
  isCurrent(table: Table): boolean;
}

/** Returns the id of a later or earlier round: "studio.5" shifted by 1 is "studio.6". */
export const shiftRound = (round: string, by: number): string =>
  round.replace(/\d+$/, (number) => String(Number(number) + by));

/** The round in play or, between rounds, the next one. */
export function currentOrNextRound(table: Table, inPlay: (table: Table) => boolean): Subject {
  const idAt = (each: Table): string => shiftRound(each.round, inPlay(each) ? 0 : 1);
  return { name: text().subjects.round(idAt(table)), isCurrent: (now) => idAt(now) === idAt(table) };
}

export const dealerOf = ({ dealer }: Table): Subject => ({
  name: text().subjects.dealer(dealer),
  isCurrent: (now) => now.dealer === dealer,
});

/**
 * A subject that never ends. It suits a move that outlasts a round, such as a pause, and a form that names its round in
 * a field.
 */
export const wholeTable = ({ id }: Table): Subject => ({ name: text().subjects.table(id), isCurrent: () => true });

/**
 * Disables a panel's submit button once its subject is over. If the table moves on while the command is in flight, the
 * server refuses it, because every command carries the id of the round that the page last saw.
 */
export class SubjectBinding {
  readonly heading: HTMLElement;
  readonly notice = html("p", { class: "complaint", role: "alert" });
  readonly #subject: Subject;
  readonly #table: Signal<Table>;
  readonly #submit: HTMLButtonElement;
  #isSending = false;

  constructor(subject: Subject, table: Signal<Table>, submit: HTMLButtonElement) {
    this.#subject = subject;
    this.#table = table;
    this.#submit = submit;
    this.heading = html("p", { class: "subject" }, html("bdi", {}, subject.name));
  }

  /** Disables the submit button, and says why, as soon as the subject is over. */
  watch(until: AbortSignal): void {
    this.#table.watch(() => this.#check(), until);
  }

  /**
   * Sends the panel's move. That move may itself end the subject, so the notice is held back until the answer arrives.
   */
  async sending<Answer>(send: () => Promise<Answer>): Promise<Answer> {
    this.#isSending = true;
    const answer = await send();
    this.#isSending = false;
    this.#check();
    return answer;
  }

  #check(): void {
    if (this.#isSending || this.#subject.isCurrent(this.#table.value)) return;
    this.#submit.disabled = true;
    setText(this.notice, text().subjects.over(this.#subject.name));
  }
}
