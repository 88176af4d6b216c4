import type { Move } from "../model/table.ts";
import type { Answer, Message, Problem, Remark, Standing, Table, Update, Video } from "../wire.ts";
import { localProblem, newId } from "./api.ts";
import { Connection } from "./connection.ts";
import type { Session } from "./session.ts";

export interface Audience {
  show(table: Table, atOnce: boolean): Promise<void>;
  showOwn(you: unknown, atOnce: boolean): void;
  showPlayers(count: number): void;
  showVideo(video: Video): void;
  hear(remark: Remark): void;
  retract(remark: number): void;
  /** The table moved on from this round while the connection was down. */
  missed(round: string): void;
}

interface Unanswered {
  command: object;
  answered: (() => void) | undefined;
  resolve(problem: Problem | undefined): void;
}

/** A player's link to one table. It hands on the news in order, each piece once the one before has been seen. */
export class Seat {
  readonly connection: Connection;
  readonly #session: Session;
  readonly #audience: Audience;
  readonly #news: Message[] = [];
  readonly #unanswered = new Map<string, Unanswered>();
  #presenting = false;
  #table: Table | undefined;
  #ownSeq = 0;
  /** A standing that came while commands were unanswered. The screen still shows those as pending, and would count them twice. */
  #held: Standing | undefined;

  constructor(table: string, session: Session, audience: Audience, until: AbortSignal) {
    this.#session = session;
    this.#audience = audience;
    this.connection = new Connection(table, (message) => this.#receive(message), until);
  }

  send(move: Move, answered?: () => void): Promise<Problem | undefined> {
    if (!this.#table || this.connection.state.value !== "online") return Promise.resolve(localProblem("offline"));
    const command = { ...move, id: newId(), round: this.#table.round };
    this.connection.send(command);
    return new Promise((resolve) => this.#unanswered.set(command.id, { command, answered, resolve }));
  }

  #receive(message: Message): void {
    if (message.chat) this.#audience.hear(message.chat);
    else if (message.retracted) this.#audience.retract(message.retracted);
    else if (message.players !== undefined) this.#audience.showPlayers(message.players);
    else this.#news.push(message);
    // The ids make it safe to send again whatever the last connection left unanswered.
    if (message.table) for (const { command } of this.#unanswered.values()) this.connection.send(command);
    if (!this.#presenting) void this.#presentAll();
  }

  async #presentAll(): Promise<void> {
    this.#presenting = true;
    try {
      for (let message = this.#news.shift(); message; message = this.#news.shift()) await this.#present(message);
    } finally {
      this.#presenting = false;
    }
  }

  /** Acting out an old round must not eat into the betting time of the next. */
  get #behind(): boolean {
    return (
      document.hidden ||
      this.#news.some((next) => next.table || (next.update && next.update.round !== this.#table?.round))
    );
  }

  async #present({ table, update, standing, balance, protection, jackpot, video, answer }: Message): Promise<void> {
    if (table) await this.#arrive(table);
    if (update) await this.#update(update);
    if (video) this.#audience.showVideo(video);
    if (answer) this.#answer(answer);
    if (standing && this.#unanswered.size > 0) this.#held = standing;
    else if (standing) this.#stand(standing);
    this.#session.noteProtection(protection);
    this.#session.noteBalance(balance);
    this.#session.noteJackpot(jackpot);
  }

  async #arrive(table: Table): Promise<void> {
    if (!table.you) this.#session.forgotten();
    // The server may have been restored meanwhile. If this fails, the connection does too, and comes here again.
    if (this.#table) this.#session.refresh().catch(() => undefined);
    // A private game waits for its player, and shows its latest round itself.
    if (this.#table && this.#table.round !== table.round && !table.private) this.#audience.missed(this.#table.round);
    this.#table = table;
    this.#ownSeq = table.seq;
    this.#audience.showPlayers(table.players);
    await this.#audience.show(table, true);
    this.#audience.showOwn(table.you, true);
  }

  async #update({ changes, after, ...status }: Update): Promise<void> {
    const old = this.#table;
    if (!old || after > old.seq) return this.connection.restart();
    this.#table = { ...old, closes_at: undefined, ...status, view: { ...old.view, ...changes } };
    return this.#audience.show(this.#table, this.#behind);
  }

  #answer({ id, standing, problem }: Answer): void {
    const waiting = this.#unanswered.get(id);
    if (waiting && problem?.code === "outcome_unknown") {
      this.connection.restart();
      return;
    }
    this.#unanswered.delete(id);
    waiting?.answered?.();
    waiting?.resolve(problem);
    if (standing) this.#stand(standing);
    if (this.#held && this.#unanswered.size === 0) this.#stand(this.#held);
  }

  #stand(standing: Standing): void {
    this.#session.noteBalance(standing.balance);
    if (standing.seq <= this.#ownSeq) return;
    this.#ownSeq = standing.seq;
    this.#audience.showOwn(standing.you, this.#behind);
  }
}
