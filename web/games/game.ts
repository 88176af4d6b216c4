// The interfaces between the player's app and a game. A game implements `Game`, and games.ts lists it.

import type { Child } from "../kit/dom.ts";
import type { StudioPicture } from "../kit/picture.ts";
import type { Cents } from "../locales/format.ts";
import type { Checker } from "../model/proof/check.ts";
import type { Signal } from "../model/signal.ts";
import type { Move } from "../model/table.ts";
import type { Jackpot, Listing, PlayedRound, Problem, Table } from "../wire.ts";

/** What the table page offers to a game's screen. */
export interface TableHost {
  /**
   * Sends a move. It resolves when the server has answered, with the problem if the move was refused. If the connection
   * is lost, the move is sent again after reconnecting. `answered` is called just before the screen is shown the move's
   * effect.
   */
  send(move: Move, answered?: () => void): Promise<Problem | undefined>;
  showMeters(bet: Cents, win: Cents): void;
  /** Announces a text to screen readers. */
  announce(text: string): void;
  /** The balance meter, to which won chips fly. */
  balanceMeter: Element;
  balance: Signal<Cents>;
  jackpot: Signal<Jackpot>;
  /** Asks the server whether the player has played at this table. It resolves to true if that is not known. */
  mayHavePlayed(): Promise<boolean>;
  /** A studio table's video, which the screen puts behind its layout. */
  picture: StudioPicture;
}

export interface Screen extends HTMLElement {
  /**
   * Shows the table's public state. It resolves when its animations are over, and later messages wait until then.
   * `skipAnimation` is true when the player has just arrived or the page is behind.
   */
  show(table: Table, skipAnimation: boolean): Promise<void>;
  /** Shows the player's own state, such as their bets. */
  showOwn(you: unknown, skipAnimation: boolean): void;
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
  /** The name of a table that has none of its own. */
  title(listing: Listing): string;
  /** Returns the picture on the table's lobby tile. */
  emblem(listing: Listing): Element;
  /** Returns the lobby tile's summary of recent play, such as the Big Road. */
  lobbySummary(listing: Listing, jackpot: Signal<Jackpot>): Element;
  phaseName(phase: string): string;
  betName(bet: string): string;
  screen(table: Table, host: TableHost): Screen;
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
