import "./played-table.css";
import type { Game, Screen, TableHost } from "../../games/game.ts";
import { games, titleOf } from "../../games/games.ts";
import { div, html, setAttributes, setChildren, setText } from "../../kit/dom.ts";
import { type Cents, cents, money } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { haltMessage, newCorrection, withClosureCause } from "../../model/floor.ts";
import type { Move } from "../../model/move.ts";
import type { Notice } from "../../model/notices.ts";
import type { Stakes } from "../../model/stakes.ts";
import { loadStored, store } from "../../model/storage.ts";
import { hasRoundEnded, newVerdict, type TableModel } from "../../model/table.ts";
import { explain, localProblem, Refused } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import { TableClient } from "../../net/table-client.ts";
import type { Listing, Message, Problem, Table } from "../../wire.ts";
import { AwayReport } from "./away.ts";
import { describeCommands, LateOutcomes } from "./outcomes.ts";

/** The ids of the tables that the page shows just now. */
const shownTables: string[] = [];

export const isOnScreen = (table: string): boolean => shownTables.includes(table);

/** What a page offers to each of its tables. */
export interface TablePlace {
  makeScreen(game: Game, table: Table, host: TableHost): Screen;
  showMeters(bet: Cents, win: Cents): void;
  announce(text: string): void;
  balanceMeter: Element;
  /** Called after each drawing, for what the page shows around the screen. */
  onRender?(model: TableModel): void;
  onChat?(message: Message): void;
}

/**
 * One table that a player is at: its game's screen, and what is said about the table in words. A page has one of these,
 * or several.
 */
export class PlayedTable {
  /** Holds the screen, and says why play has stopped. */
  readonly element = div("played-table");
  /** Names the commands that are overdue. The page puts it where it has room. */
  readonly unconfirmed = html("p", { class: "unconfirmed", role: "status" });
  readonly game: Game;
  readonly host: TableHost;
  readonly client: TableClient;
  readonly #listing: Listing;
  readonly #session: Session;
  readonly #place: TablePlace;
  readonly #halt = html("p", { class: "halt", role: "status", dir: "auto" });
  readonly #away: AwayReport;
  #screen: Screen | undefined;

  constructor(listing: Listing, session: Session, place: TablePlace, until: AbortSignal) {
    const game = games[listing.game];
    if (!game) throw new Refused(localProblem("unknown_table"));
    this.game = game;
    this.#listing = listing;
    this.#session = session;
    this.#place = place;
    const notify = (text: string, tone?: Notice["tone"]): void => this.#notify(text, tone);
    const { showMeters, announce, balanceMeter, onChat } = place;
    const send = (move: Move, chips?: Stakes): Promise<Problem | undefined> => this.#send(move, chips);
    this.host = { send, showMeters, announce, notify, balanceMeter, balance: session.balance };
    const outcomes = new LateOutcomes(game, notify);
    this.client = new TableClient(
      listing.id,
      session,
      {
        play: async (from, to) => this.#screen?.play(from, to),
        render: (model, before, isQuiet) => this.#render(model, before, isQuiet),
        onChat,
        onDebtCollected: (amount) => notify(words().floor.debtCollected(money(cents(amount)))),
        onAnswer: (command, problem) => outcomes.add(command, problem, this.client.model, until.aborted),
      },
      until,
    );
    this.#away = new AwayReport(listing, game, session, this.client, notify, until);
    this.client.subscription.state.watch(() => this.#showConnection(), until);
    this.#carryUnansweredOverReload(until);
    shownTables.push(listing.id);
    until.addEventListener("abort", () => shownTables.splice(shownTables.indexOf(listing.id), 1));
  }

  #notify(text: string, tone: Notice["tone"] = "plain"): void {
    const tableTitle = titleOf(this.client.model?.table ?? this.#listing);
    this.#session.notices.add({ table: this.#listing.id, tableTitle, text, tone });
  }

  #tellVerdict(verdict: string | undefined, round: string, isQuiet: boolean): void {
    if (verdict && verdict !== "accepted") {
      this.#notify(`${words().debit.refused(round)} ${explain(localProblem(verdict))}`, "bad");
    } else if (verdict && !isQuiet) {
      this.#notify(words().debit.accepted, "good");
    }
  }

  #showConnection(): void {
    const { state, isWithdrawn } = this.client.subscription;
    setAttributes(this.element, {
      "data-offline": state.value === "offline" && !isWithdrawn,
      "data-withdrawn": isWithdrawn,
    });
    if (!isWithdrawn) return;
    setText(this.#halt, words().floor.withdrawn);
    this.#place.showMeters(0, 0);
  }

  /** A reload loses the answers that the page is waiting for, so the next page says which commands those were. */
  #carryUnansweredOverReload(until: AbortSignal): void {
    const key = `sabot.unanswered.${this.#session.playerId}.${this.#listing.id}`;
    const lost = loadStored(key, "", "sessionStorage");
    store(key, "", "sessionStorage");
    if (lost) this.host.notify(words().outcome.unknown(lost));
    const save = (): void => {
      const { model } = this.client;
      store(key, model ? describeCommands(model.unanswered, this.game, model.table) : "", "sessionStorage");
    };
    addEventListener("pagehide", save, { signal: until });
  }

  async #send(move: Move, chips: Stakes | undefined): Promise<Problem | undefined> {
    this.#session.notices.retire(this.#listing.id);
    return withClosureCause(await this.client.send(move, chips), this.client.model?.table);
  }

  #render(model: TableModel, before: TableModel | undefined, isQuiet: boolean): void {
    const { table } = model;
    // The screen is built from the table's rules, so it is built again if the operator has changed them.
    const rules = before?.table.rules;
    if (!this.#screen || (table.rules !== rules && JSON.stringify(table.rules) !== JSON.stringify(rules))) {
      // A private table's chips lie only on the screen until the deal, so they go with it.
      if (this.#screen && table.private) this.#notify(words().rulesChanged);
      this.#screen = this.#place.makeScreen(this.game, table, this.host);
      setChildren(this.element, this.#screen, this.#halt);
      this.#screen.render(model, undefined, true);
    } else {
      this.#screen.render(model, before, isQuiet);
    }
    setText(this.#halt, haltMessage(table));
    setAttributes(this.element, { "data-closed": table.floor.closed && !hasRoundEnded(table) });
    const overdue = model.unanswered.filter((command) => command.isOverdue);
    const unconfirmed = describeCommands(overdue, this.game, table);
    setText(this.unconfirmed, overdue.length > 0 ? words().notConfirmed(unconfirmed) : "");
    const corrected = newCorrection(table, before?.table);
    if (corrected) {
      const say = corrected.void ? words().floor.voidedLater : words().floor.corrected;
      this.host.notify(say(corrected.round, corrected.reason));
    }
    this.#tellVerdict(newVerdict(before, model), model.own.round, isQuiet);
    this.#away.observe(model, before, isQuiet);
    this.#place.onRender?.(model);
  }
}
