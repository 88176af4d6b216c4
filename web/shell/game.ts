// The contract between the shell and a game's pages.

import type { Child } from "../kit/dom.ts";
import type { Cents } from "../locales/format.ts";
import type { Listing, PlayedRound, Problem, Table } from "../wire.ts";

/** A command without its id and round. */
export type Move<Command = { type: string }> = Command extends unknown ? Omit<Command, "id" | "round"> : never;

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

export interface Game {
  /** The name of a table that has none of its own. */
  title(listing: Listing): string;
  /** A picture for the lobby, and the latest results. */
  emblem(listing: Listing): Element;
  glance(listing: Listing): Element;
  phaseName(phase: string): string;
  betName(bet: string): string;
  screen(table: Table, place: Place): Screen;
  limits(table: Table): Child[];
  help(table: Table): Child[];
  /** A past round in a few words, and its cards or dice. */
  outcome(round: PlayedRound): string;
  record(round: PlayedRound): Child;
}
