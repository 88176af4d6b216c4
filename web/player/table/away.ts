import type { Game } from "../../games/game.ts";
import { type Cents, signedMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { correctionName } from "../../model/floor.ts";
import { type Bookmark, bookmarkOf, missedSince, netOf } from "../../model/missed.ts";
import { loadStored, store } from "../../model/storage.ts";
import { newlySettled, type TableModel } from "../../model/table.ts";
import { historySince } from "../../net/history.ts";
import type { Session } from "../../net/session.ts";
import type { TableClient } from "../../net/table-client.ts";
import type { Listing, PlayedRound, Table } from "../../wire.ts";

/**
 * The history is read back to this many milliseconds before the last message that arrived. A round can end shortly before
 * that message, and its settlement can still be lost.
 */
const historyMargin = 60_000;

interface Unseen {
  rounds: Set<string>;
  net: Cents;
  /** How the round ended, if there is only one and its record is known. */
  outcome?: string;
}

/**
 * Tells the player the net result of all that was decided for them at a shared table while they could not see it: the
 * link was down, the tab was hidden, or they were on another page.
 */
export class AwayReport {
  readonly #game: Game;
  readonly #notify: (text: string) => void;
  /** The bookmark's key in sessionStorage. It is "" if nothing can be missed: at a private table, and for an onlooker. */
  readonly #key: string;
  #lostAt = 0;
  #hasLeft = false;
  #unseen: Unseen = { rounds: new Set(), net: 0 };
  #reportTimer = 0;

  constructor(
    listing: Listing,
    game: Game,
    session: Session,
    client: TableClient,
    notify: (text: string) => void,
    until: AbortSignal,
  ) {
    this.#game = game;
    this.#notify = notify;
    this.#key = listing.private || !session.playerId ? "" : `sabot.bookmark.${session.playerId}.${listing.id}`;
    let wasOnline = false;
    client.subscription.state.watch((state) => {
      if (wasOnline) this.#lostAt = session.stream.heardAt;
      wasOnline = state === "online";
    }, until);
    const leave = (): void => this.#saveBookmark(client.model, wasOnline ? session.stream.heardAt : this.#lostAt);
    addEventListener("pagehide", leave, { signal: until });
    until.addEventListener("abort", leave);
    // A phone can discard a hidden tab without any further event.
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : this.#comeBack()), {
      signal: until,
    });
  }

  /** Only the first bookmark of an absence counts, because the player has seen nothing since. */
  #saveBookmark(model: TableModel | undefined, heardAt: number): void {
    if (!model || !this.#key || this.#hasLeft) return;
    this.#hasLeft = true;
    store(this.#key, this.#bookmark(model, heardAt), "sessionStorage");
  }

  #comeBack(): void {
    if (this.#hasLeft) store(this.#key, null, "sessionStorage");
    this.#hasLeft = false;
    this.#report();
  }

  /** Call it with each model that is drawn. */
  observe(model: TableModel, before: TableModel | undefined, isQuiet: boolean): void {
    if (!this.#key) return;
    if (!before) {
      void this.#catchUp(loadStored<Bookmark | undefined>(this.#key, undefined, "sessionStorage"), model.table);
      store(this.#key, null, "sessionStorage");
    } else if (model.table.now !== before.table.now) {
      // Only a snapshot changes `now`, so the subscription has had a gap.
      void this.#catchUp(this.#bookmark(before, this.#lostAt), model.table);
    } else if (isQuiet && model.settlement && newlySettled(before, model).length > 0) {
      this.#add([model.settlement.round], netOf(newlySettled(before, model)));
    }
  }

  /** Returns null if the player has nothing at stake, and so cannot miss anything. */
  #bookmark(model: TableModel, heardAt: number): Bookmark | null {
    const hasBets = Object.keys(model.own.you?.bets ?? {}).length > 0;
    const hasStakes = hasBets || model.unanswered.length > 0 || this.#game.hasMoreInPlay?.(model);
    return hasStakes ? bookmarkOf(model, heardAt) : null;
  }

  async #catchUp(mark: Bookmark | null | undefined, snapshot: Table): Promise<void> {
    if (!mark) return;
    const history = await historySince(mark.heardAt - historyMargin).catch(() => undefined);
    if (!history) {
      if (snapshot.round !== mark.round) this.#notify(words().away.unknown);
      return;
    }
    const missed = missedSince(mark, snapshot, history);
    if (!missed) return;
    const [line] = missed.lines;
    const rounds = missed.lines.map(({ round }) => round);
    this.#add(missed.hasUnfinished ? [...rounds, snapshot.round] : rounds, missed.net, line && this.#outcomeOf(line));
  }

  #outcomeOf(line: PlayedRound): string {
    if (line.correction) return correctionName(line.correction);
    return line.void ? words().voided : this.#game.outcome(line);
  }

  #add(rounds: string[], net: Cents, outcome?: string): void {
    const all = new Set([...this.#unseen.rounds, ...rounds]);
    this.#unseen = { rounds: all, net: this.#unseen.net + net, outcome: all.size === 1 ? outcome : undefined };
    // Rounds that were held up arrive in one burst, and make one notice.
    clearTimeout(this.#reportTimer);
    this.#reportTimer = setTimeout(() => this.#report(), 200);
  }

  #report(): void {
    const { rounds, net, outcome } = this.#unseen;
    if (document.hidden || rounds.size === 0) return;
    this.#unseen = { rounds: new Set(), net: 0 };
    this.#notify(words().away.report(outcome ?? words().away.rounds(rounds.size), signedMoney(net)));
  }
}
