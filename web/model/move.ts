/** A command without its id and round. */
export type Move<Command = { type: string }> = Command extends unknown ? Omit<Command, "id" | "round"> : never;
