// A desk is one game's part of the console: its prompts, buttons, forms and touch pad. A game that a person can deal
// implements `Desk` in the folder desks, and desks.ts lists it.

import type { Table } from "../wire.ts";
import type { Subject } from "./subject.ts";

/** A command without its id and round. */
export type StaffMove = { type: string } & Record<string, unknown>;

/** What the console tells the dealer to do next. */
export interface Step {
  prompt: string;
  hint?: string;
  /** The label and move of the large button, which the space bar also presses. Without it, the button is hidden. */
  primary?: { name: string; move: StaffMove };
  /** Whether the dealer must enter a card or a throw. If so, the touch pad is shown. */
  expectsEntry?: boolean;
}

/** A smaller button for something that the dealer may do besides the next step, such as "Take back". */
export interface Action {
  name: string;
  /** The function key that presses it, such as "F2". */
  key?: string;
  allowed: boolean;
  move: StaffMove;
  /** A question that the dealer must confirm before the move is sent. */
  question?: Question;
  /** Set if the dealer must enter a card before the move is sent. `text` is the prompt for that card. */
  needsEntry?: { text: string; subject: Subject };
}

export interface Question {
  text: string;
  subject: Subject;
  /** Whether it has a field for a reason, which goes into the log. */
  hasReasonField?: boolean;
}

/** A supervisor's form. The console adds a field for the reason to its own fields. */
export interface Form {
  name: string;
  note: string;
  subject: Subject;
  fields?: { label: string; value?: string }[];
  /** Builds the move from the fields' values. It throws `Refused` if a value is not valid. */
  move(values: string[]): StaffMove;
  /**
   * Describes what the move would do. If a form has this, the move is sent only after the supervisor confirms the
   * review.
   */
  review?(move: StaffMove, table: Table): Review | Promise<Review>;
}

export interface Review {
  summary: string;
  details?: string[];
  warning?: string;
}

export interface Desk {
  step(table: Table): Step;
  actions(table: Table): Action[];
  forms(table: Table): Form[];
  /** The cards or dice, which `show` keeps up to date. */
  board: HTMLElement;
  show(table: Table): void;
  /** The touch pad's keys, in groups. An entry is one key from each group, such as a rank and a suit. */
  pad: { text: string; label: Node | string; name: string }[][];
  /** Turns what was typed, tapped or scanned into a move. It returns undefined if it cannot read the entry. */
  read(entry: string, table: Table): StaffMove | undefined;
  /** Whether a round has been opened and has not ended. */
  inPlay(table: Pick<Table, "phase">): boolean;
  bettingSeconds(table: Table): number;
  /** A second scan of the same code within this time is ignored. */
  doubleReadSeconds(table: Table): number;
  hasSqueezeCamera(table: Table): boolean;
  /** The game's texts by refusal code. The one under `unreadable` is shown when `read` returns undefined. */
  refusals: Record<string, string>;
}
