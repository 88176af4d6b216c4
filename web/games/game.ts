// The contract between the shell and a game's pages.

import type { Child } from "../kit/dom.ts";
import type { Picture } from "../kit/picture.ts";
import type { Cents } from "../locales/format.ts";
import type { Checker } from "../model/proof/check.ts";
import type { Signal } from "../model/signal.ts";
import type { Move } from "../model/table.ts";
import type { Jackpot, Listing, PlayedRound, Problem, Table } from "../wire.ts";

/** What the shell does for a game's screen. */
export interface Place {
  /**
   * Resolves once the command is answered, with the refusal if there is one. It outlasts a lost connection.
   * `answered` is called just before the screen is shown the command's effect.
   */
  send(move: Move, answered?: () => void): Promise<Problem | undefined>;
  showMeters(bet: Cents, win: Cents): void;
  /** Tells screen readers. */
  announce(text: string): void;
  /** Where a player's chips come from and go to. */
  purse: Element;
  balance: Signal<Cents>;
  jackpot: Signal<Jackpot>;
  /** Asks the server. It is false only if the player is known never to have played a round here. */
  mayHavePlayed(): Promise<boolean>;
  /** The video of a studio table, for the screen to put behind its layout. */
  picture: Picture;
}

export interface Screen extends HTMLElement {
  /**
   * Shows the table. It resolves once the player has had time to see it, and later news waits until then.
   * With `atOnce` the player has just arrived or is behind, and nothing is acted out.
   */
  show(table: Table, atOnce: boolean): Promise<void>;
  /** Shows the player's own part in the round. */
  showOwn(you: unknown, atOnce: boolean): void;
}

/** How a game's draws are promised beforehand and checked afterwards. */
export interface Proof {
  /** The commitment of the shoe or series in play, which a human dealer's table does not have, and the player's seed in it. */
  promised(table: Table): { commitment?: string; player_seed?: string };
  /** What the Fairness panel says of this table. */
  explain(table: Table, place: Place): Child[];
  /** What a round's record has of the seed's draws, as a downloaded record has it. */
  shownIn(record: unknown): unknown;
  check: Checker;
  /** A private game takes a player's seed, and has no voids. */
  isPrivate?: boolean;
  /** A round's number in its record, where no round before it can be missing. */
  placeOf?(record: unknown): number;
  /** Says that so many cards or throws agree, and why a seed is not disclosed yet. */
  agree(count: number): string;
  notYet(): string;
}

export interface Game {
  /** The name of a table that has none of its own. */
  title(listing: Listing): string;
  /** A picture for the lobby, and the latest results. */
  emblem(listing: Listing): Element;
  glance(listing: Listing, jackpot: Signal<Jackpot>): Element;
  phaseName(phase: string): string;
  betName(bet: string): string;
  screen(table: Table, place: Place): Screen;
  limits(table: Table): Child[];
  help(table: Table): Child[];
  /** A past round in a few words, and its cards or dice. */
  outcome(round: PlayedRound): string;
  record(round: PlayedRound): Child;
  /** A game whose draws cannot be checked has none. */
  proof?: Proof;
}
