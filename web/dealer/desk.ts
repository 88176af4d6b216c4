// The contract between the console and a game's part in it.

import type { Table } from "../wire.ts";
import type { Subject } from "./subject.ts";

/** A command without its id and round. */
export type Order = { type: string } & Record<string, unknown>;

/** The one next thing to do. */
export interface Step {
  say: string;
  hint?: string;
  /** What the large button and the space bar do, if anything. */
  go?: { name: string; order: Order };
  /** Whether a card or a throw is to be entered. */
  enters?: boolean;
}

/** Something else that the dealer can do. */
export interface Action {
  name: string;
  key?: string;
  allowed: boolean;
  order: Order;
  /** A question to be answered first. */
  ask?: Question;
  /** The prompt with which a card is asked for first. */
  needsEntry?: { text: string; about: Subject };
}

export interface Question {
  text: string;
  about: Subject;
  /** Whether it has a field for a reason, which goes into the log. */
  takesReason?: boolean;
}

/** A supervisor's form. Each has a reason besides its own fields. */
export interface Form {
  name: string;
  note: string;
  about: Subject;
  fields?: { label: string; value?: string }[];
  /** Makes the command from the fields' values. It throws `Refused` if one cannot be read. */
  order(values: string[]): Order;
  /** Says what the order would do. It is then sent only when the supervisor confirms. */
  review?(order: Order, table: Table): Review | Promise<Review>;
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
  /** The keys of the touch pad, in groups. An entry is one key of each. */
  pad: { text: string; label: Node | string; name: string }[][];
  /** Turns what was typed, tapped or scanned into the command that enters it. */
  read(entry: string, table: Table): Order | undefined;
  /** Whether a round has been opened and has not ended. */
  inPlay(table: Pick<Table, "phase">): boolean;
  bettingSeconds(table: Table): number;
  doubleReadSeconds(table: Table): number;
  hasSqueezeCamera(table: Table): boolean;
  /** The game's own sentences, with `unreadable` for an entry that `read` has no use for. */
  refusals: Record<string, string>;
}
