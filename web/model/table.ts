import type { Table } from "../wire.ts";

/** A command without its id and round. */
export type Move<Command = { type: string }> = Command extends unknown ? Omit<Command, "id" | "round"> : never;

/** A table whose view and rules have the types of one game. */
export type TableOf<View, Rules> = Omit<Table, "view" | "rules"> & { view: View; rules: Rules };
