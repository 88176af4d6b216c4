// The interfaces between the player's app and a game. A game implements `Game`, and games.ts lists it.

import type { Child } from "../kit/dom.ts";
import type { StudioPicture } from "../kit/picture.ts";
import type { ChipRack } from "../kit/tray.ts";
import type { Cents } from "../locales/format.ts";
import type { Move } from "../model/move.ts";
import type { TableView } from "../model/presenter.ts";
import type { Checker } from "../model/proof/check.ts";
import type { Signal } from "../model/signal.ts";
import type { Stakes } from "../model/stakes.ts";
import type { TableModel } from "../model/table.ts";
import type { Jackpot, Listing, PlayedRound, Problem, Table } from "../wire.ts";

/** What a page offers to a game's screen. */
export interface TableHost {
  /**
   * Sends a move. `chips` are the stakes that it adds: the model lists them as unanswered until the server has answered.
   * It resolves once that answer has been drawn, with the problem if the move was refused. If the connection is lost,
   * the move is sent again after reconnecting.
   */
  send(move: Move, chips?: Stakes): Promise<Problem | undefined>;
  showMeters(bet: Cents, win: Cents): void;
  /** Announces a text to screen readers. */
  announce(text: string): void;
  /** Shows a notice that stays until the player dismisses it, or plays on at this table. */
  notify(text: string): void;
  /** The balance meter, to which won chips fly. */
  balanceMeter: Element;
  balance: Signal<Cents>;
}

/** Draws a table from its model. */
export interface Screen extends HTMLElement, TableView {}

/** What a game needs to appear on the page that shows several tables at once. */
export interface CompactPlay {
  /** Returns the chips that suit a table's limits. The page offers those of all its tables in one rack. */
  chips(listing: Listing): Cents[];
  screen(table: Table, host: TableHost, rack: () => ChipRack): Screen;
}

/** How a player can check that a game's shuffles or dice were fixed before the bets. */
export interface Proof {
  /** Returns the commitment and the player's seed of the current shoe or series. A human dealer's table has neither. */
  currentCommitment(table: Table): { commitment?: string; player_seed?: string };
  /** Returns this table's sections of the Fairness panel. */
  explain(table: Table, host: TableHost): Child[];
  /** Returns the cards or dice of a round in the history, in the shape that a downloaded record has under `shown`. */
  shownIn(record: unknown): unknown;
  check: Checker;
  /** True if each player has their own table. Such a game accepts a player's seed, and never voids a round. */
  isPrivate?: boolean;
  /** Returns a round's position in its shoe or series, from 1. Only a game whose records list every round has this. */
  positionOf?(record: unknown): number;
  /** Returns the sentence for a check that passed, with the number of cards or throws. */
  agreementText(count: number): string;
  /** Returns the sentence that says why the seed is not disclosed yet. */
  notDisclosedText(): string;
}

export interface Game {
  /** The game's name in the lobby's filter. */
  name(): string;
  /** The name of a table that has none of its own. */
  title(listing: Listing): string;
  /** Returns the picture on the table's lobby tile. */
  emblem(listing: Listing): Element;
  /** Returns the lobby tile's summary of recent play, such as the Big Road. */
  lobbySummary(listing: Listing, jackpot: Signal<Jackpot>): Element;
  /** Returns the shoe's results, for a game whose tables have roads in the lobby. */
  roads?(listing: Listing): string[];
  phaseName(phase: string): string;
  /** Names one of a table's bets. */
  betName(bet: string, table: Table): string;
  /** Names a bet of a round in the history. */
  pastBetName(bet: string, round: PlayedRound): string;
  /** Names a move that places no chips, such as "Ride". Undo, Double and Rebet have names already. */
  moveName?(type: string): string | undefined;
  /** Returns the text for a refused move. */
  explain(problem: Problem): string;
  /** Reports whether the player has more at stake than the `bets` of their own state. */
  hasMoreInPlay?(model: TableModel): boolean;
  /** `picture` is a studio table's video, which the screen puts behind its layout. */
  screen(table: Table, host: TableHost, picture: StudioPicture): Screen;
  /** Missing if a table of this game needs the whole screen. */
  compact?: CompactPlay;
  /** Returns the content of the Limits panel. */
  limits(table: Table): Child[];
  /** Returns the content of the Help panel. */
  help(table: Table): Child[];
  /** Describes a round of the history in a few words, such as "Banker wins 7 to 6". */
  outcome(round: PlayedRound): string;
  /** Draws the cards or dice of a round in the history. */
  record(round: PlayedRound): Child;
  /** Missing if the game's results cannot be checked. */
  proof?: Proof;
}
