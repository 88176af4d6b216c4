// What a form or a question was opened for. The table can move on while it is open, and it must then do nothing.

import { html, write } from "../kit/dom.ts";
import type { Signal } from "../model/signal.ts";
import type { Table } from "../wire.ts";
import { text } from "./locales/text.ts";

export interface Subject {
  /** Such as "Round #studio.5". */
  name: string;
  /** Whether a command that is sent now would still be about it. */
  isCurrent(table: Table): boolean;
}

export const shiftRound = (round: string, by: number): string =>
  round.replace(/\d+$/, (number) => String(Number(number) + by));

/** The round in play or, between rounds, the next one. */
export function roundAhead(table: Table, inPlay: (table: Table) => boolean): Subject {
  const idAt = (each: Table): string => shiftRound(each.round, inPlay(each) ? 0 : 1);
  return { name: text().subjects.round(idAt(table)), isCurrent: (now) => idAt(now) === idAt(table) };
}

export const dealerOf = ({ dealer }: Table): Subject => ({
  name: text().subjects.dealer(dealer),
  isCurrent: (now) => now.dealer === dealer,
});

/** For what outlasts a round, such as a pause, and for a form that has the round as one of its fields. */
export const wholeTable = ({ id }: Table): Subject => ({ name: text().subjects.table(id), isCurrent: () => true });

/**
 * Ties an open panel to its subject. A command carries the id of the round at which `isCurrent` was last asked, so the
 * server refuses it if the table moves on while it is on its way.
 */
export class Binding {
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

  /** Sends the panel's own command, which may itself end the subject. That is no reason for the notice. */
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
    write(this.notice, text().subjects.over(this.#subject.name));
  }
}
