import { millisecondsUntil, onClockJump } from "../model/clock.ts";
import type { Move } from "../model/move.ts";
import { Presenter, type TableView } from "../model/presenter.ts";
import type { Stakes } from "../model/stakes.ts";
import { type TableModel, type Unanswered, withOverdue, withSent } from "../model/table.ts";
import type { Answer, Message, Problem, Table } from "../wire.ts";
import { localProblem, newId, overdueAfter } from "./api.ts";
import type { Session } from "./session.ts";
import type { Subscription } from "./stream.ts";

/**
 * The server can give these refusals before it looks the command's id up. So for a command that was sent twice, they do
 * not tell whether the first copy was carried out.
 */
const refusalsBeforeLookup = ["busy", "rate_limited", "unavailable"];

/** The page that a TableClient reports to. */
export interface TableListener extends TableView {
  /** Gets the chat's messages at once, because they give no result away. */
  onChat?(message: Message): void;
  /** Called when a command has been answered. This can happen after the page has gone. */
  onAnswer?(command: Unanswered, problem: Problem | undefined): void;
  /** Called when a win has been drawn of which a part went towards the player's debt. */
  onDebtCollected?(amount: string): void;
}

interface Waiting {
  command: object;
  isResent: boolean;
  overdueTimer: number;
  resolve(problem: Problem | undefined): void;
}

/** Keeps one table's model up to date from the stream, and sends the table commands until each has been answered. */
export class TableClient {
  readonly subscription: Subscription;
  readonly #tableId: string;
  readonly #session: Session;
  readonly #listener: TableListener;
  readonly #presenter: Presenter;
  /** The commands whose answer has not arrived. The model keeps them longer, until it has shown the answer. */
  readonly #waiting = new Map<string, Waiting>();
  readonly #pageGone: AbortSignal;
  readonly #ended = new AbortController();
  #closeTimer = 0;

  constructor(tableId: string, session: Session, listener: TableListener, until: AbortSignal) {
    this.#tableId = tableId;
    this.#session = session;
    this.#listener = listener;
    this.#pageGone = until;
    this.#presenter = new Presenter(
      {
        play: (from, to) => listener.play(from, to),
        render: (model, before, isQuiet) => this.#render(model, before, isQuiet),
      },
      () => document.hidden || until.aborted,
    );
    const receive = (message: Message): void => this.#receive(message);
    this.subscription = session.stream.subscribe({ table_id: tableId }, receive, this.#ended.signal);
    until.addEventListener("abort", () => this.#endIfDone());
    onClockJump(() => this.#followClock(), until);
  }

  /** What the screen shows. It is undefined until the table has arrived. */
  get model(): TableModel | undefined {
    return this.#presenter.model;
  }

  /**
   * Sends a move for the round that the screen shows. `chips` are the stakes that it adds, which are drawn as unanswered
   * meanwhile. It resolves once the answer has been drawn, with the problem if the move was refused.
   */
  send(move: Move, chips: Stakes = new Map()): Promise<Problem | undefined> {
    const round = this.model?.table.round;
    if (!round || this.subscription.state.value !== "online") return Promise.resolve(localProblem("offline"));
    const id = newId();
    const command = { ...move, id, round, table_id: this.#tableId };
    const overdueTimer = setTimeout(() => this.#presenter.change((model) => withOverdue(model, id)), overdueAfter);
    const answered = new Promise<Problem | undefined>((resolve) => {
      this.#waiting.set(id, { command, isResent: false, overdueTimer, resolve });
    });
    this.#session.stream.send(command);
    this.#presenter.change((model) => withSent(model, id, move, chips));
    return answered;
  }

  #receive(message: Message): void {
    if (message.chat || message.retracted) {
      this.#listener.onChat?.(message);
    } else if (message.answer) {
      this.#receiveAnswer(message.answer);
    } else {
      if (message.table) this.#resend();
      const { balance, debt_collected } = message.standing ?? {};
      const showBalance = this.#session.holdBalance(balance);
      this.#presenter.push(message, () => {
        showBalance();
        if (debt_collected) this.#listener.onDebtCollected?.(debt_collected);
      });
    }
  }

  /** Sending a command again is safe, because it keeps its id. */
  #resend(): void {
    for (const waiting of this.#waiting.values()) {
      waiting.isResent = true;
      this.#session.stream.send(waiting.command);
    }
  }

  #receiveAnswer(answer: Answer): void {
    const waiting = this.#waiting.get(answer.id);
    if (!waiting) return;
    // The command may or may not be stored. It stays unanswered, and is sent again after the next snapshot.
    const code = answer.problem?.code ?? "";
    if (code === "outcome_unknown" || (waiting.isResent && refusalsBeforeLookup.includes(code))) {
      this.subscription.resynchronise();
      return;
    }
    this.#waiting.delete(answer.id);
    clearTimeout(waiting.overdueTimer);
    const command = this.model?.unanswered.find(({ id }) => id === answer.id);
    const showBalance = this.#session.holdBalance(answer.standing?.balance);
    this.#presenter.push({ type: "answer", answer }, () => {
      showBalance();
      if (command) this.#listener.onAnswer?.(command, answer.problem);
      waiting.resolve(answer.problem);
      this.#endIfDone();
    });
  }

  #render(model: TableModel, before: TableModel | undefined, isQuiet: boolean): void {
    if (this.#pageGone.aborted) return;
    if (model.table.closes_at !== before?.table.closes_at) this.#closeOnTime(model.table);
    this.#listener.render(model, before, isQuiet);
  }

  /** On a stalled link the close never arrives, and the screen would go on asking for bets. */
  #closeOnTime({ closes_at, round }: Table): void {
    clearTimeout(this.#closeTimer);
    if (!closes_at) return;
    const timeOut = (): void => this.#presenter.change((model) => ({ ...model, timedOutRound: round }));
    this.#closeTimer = setTimeout(timeOut, millisecondsUntil(closes_at));
  }

  /** A countdown that ran out by the old clock may still be running by the new one. */
  #followClock(): void {
    const table = this.model?.table;
    if (!table?.closes_at) return;
    if (millisecondsUntil(table.closes_at) > 0)
      this.#presenter.change((model) => ({ ...model, timedOutRound: undefined }));
    this.#closeOnTime(table);
  }

  /** The subscription outlasts its page until every command is answered, so that the player can be told the outcome. */
  #endIfDone(): void {
    if (!this.#pageGone.aborted || this.#waiting.size > 0) return;
    clearTimeout(this.#closeTimer);
    this.#ended.abort();
  }
}
