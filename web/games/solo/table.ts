import type { SoloRules, SoloView, Table } from "../../wire.ts";

/** A table that is known to be a solo table. */
export type SoloTable = Omit<Table, "view" | "rules"> & { view: SoloView; rules: SoloRules };

export const soloTable = (table: Table): SoloTable => table as SoloTable;
