import type { Move } from "../model/table.ts";
import type { Answer, Message, Problem, Remark, Standing, Table, Update, Video } from "../wire.ts";
import { localProblem, newId } from "./api.ts";
import { Connection } from "./connection.ts";
import type { Session } from "./session.ts";

/** The page that a TableClient reports to. */
export interface TableListener {
  /** Shows the table's public state. The next message waits until the promise resolves. */
  show(table: Table, skipAnimation: boolean): Promise<void>;
  /** Shows the player's own state, such as their bets. Its type depends on the game. */
  showOwn(you: unknown, skipAnimation: boolean): void;
  showPlayers(count: number): void;
  showVideo(video: Video): void;
  showChatMessage(remark: Remark): void;
  removeChatMessage(remark: number): void;
  /** Called after a reconnection if the table has moved on. `round` is the last round that the page saw. */
  showMissedRound(round: string): void;
}

interface Unanswered {
  command: object;
  answered: (() => void) | undefined;
  resolve(problem: Problem | undefined): void;
}

/**
 * Sends commands to one table, and passes its messages to a page in order. Each message waits until the page has
 * finished showing the one before, so a balance cannot give away a result while the cards are still being turned.
 */
export class TableClient {
  readonly connection: Connection;
  readonly #session: Session;
  readonly #listener: TableListener;
  readonly #queue: Message[] = [];
  readonly #unanswered = new Map<string, Unanswered>();
  #presenting = false;
  #table: Table | undefined;
  /** The sequence number of the player's own state that was shown last. Older states are ignored. */
  #ownSeq = 0;
  /**
   * A standing (the player's own state and balance) that arrived while commands were unanswered. It waits for their
   * answers, because the screen still shows those chips as pending and would count them twice.
   */
  #deferredStanding: Standing | undefined;

  constructor(table: string, session: Session, listener: TableListener, until: AbortSignal) {
    this.#session = session;
    this.#listener = listener;
    this.connection = new Connection(table, (message) => this.#receive(message), until);
  }

  send(move: Move, answered?: () => void): Promise<Problem | undefined> {
    if (!this.#table || this.connection.state.value !== "online") return Promise.resolve(localProblem("offline"));
    const command = { ...move, id: newId(), round: this.#table.round };
    this.connection.send(command);
    return new Promise((resolve) => this.#unanswered.set(command.id, { command, answered, resolve }));
  }

  #receive(message: Message): void {
    if (message.chat) this.#listener.showChatMessage(message.chat);
    else if (message.retracted) this.#listener.removeChatMessage(message.retracted);
    else if (message.players !== undefined) this.#listener.showPlayers(message.players);
    else this.#queue.push(message);
    // A whole table means a new connection. Unanswered commands are sent again, which is safe because each keeps its
    // id.
    if (message.table) {
      for (const { command } of this.#unanswered.values()) this.connection.send(command);
    }
    if (!this.#presenting) void this.#presentAll();
  }

  async #presentAll(): Promise<void> {
    this.#presenting = true;
    try {
      while (this.#queue.length > 0) {
        const message = this.#queue.shift();
        if (message) await this.#present(message);
      }
    } finally {
      this.#presenting = false;
    }
  }

  /** Whether to skip animations: the tab is hidden, or a newer round is waiting and its betting time is running. */
  get #isBehind(): boolean {
    if (document.hidden) return true;
    return this.#queue.some((next) => next.table || (next.update && next.update.round !== this.#table?.round));
  }

  async #present({ table, update, standing, balance, protection, jackpot, video, answer }: Message): Promise<void> {
    if (table) await this.#showWholeTable(table);
    if (update) await this.#applyUpdate(update);
    if (video) this.#listener.showVideo(video);
    if (answer) this.#resolveCommand(answer);
    if (standing && this.#unanswered.size > 0) this.#deferredStanding = standing;
    else if (standing) this.#showStanding(standing);
    this.#session.updateProtection(protection);
    this.#session.updateBalance(balance);
    this.#session.updateJackpot(jackpot);
  }

  async #showWholeTable(table: Table): Promise<void> {
    if (!table.you) this.#session.restartAsVisitor();
    // The server may have been restored from a backup while we were away. If this request fails, the socket is failing
    // too, and the next reconnection tries again.
    if (this.#table) this.#session.refresh().catch(() => undefined);
    // A private table waits for its player and shows its latest round itself, so nothing is missed there.
    if (this.#table && this.#table.round !== table.round && !table.private) {
      this.#listener.showMissedRound(this.#table.round);
    }
    this.#table = table;
    this.#ownSeq = table.seq;
    this.#listener.showPlayers(table.players);
    await this.#listener.show(table, true);
    this.#listener.showOwn(table.you, true);
  }

  async #applyUpdate({ changes, after, ...status }: Update): Promise<void> {
    const old = this.#table;
    // An update is missing. A new connection starts with the whole table.
    if (!old || after > old.seq) return this.connection.restart();
    this.#table = { ...old, closes_at: undefined, ...status, view: { ...old.view, ...changes } };
    return this.#listener.show(this.#table, this.#isBehind);
  }

  #resolveCommand({ id, standing, problem }: Answer): void {
    const waiting = this.#unanswered.get(id);
    // The command may or may not be stored. It stays unanswered, so the new connection sends it again.
    if (waiting && problem?.code === "outcome_unknown") {
      this.connection.restart();
      return;
    }
    this.#unanswered.delete(id);
    waiting?.answered?.();
    waiting?.resolve(problem);
    if (standing) this.#showStanding(standing);
    if (this.#deferredStanding && this.#unanswered.size === 0) this.#showStanding(this.#deferredStanding);
  }

  #showStanding(standing: Standing): void {
    this.#session.updateBalance(standing.balance);
    if (standing.seq <= this.#ownSeq) return;
    this.#ownSeq = standing.seq;
    this.#listener.showOwn(standing.you, this.#isBehind);
  }
}
