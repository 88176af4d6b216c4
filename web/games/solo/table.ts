import type { TableOf } from "../../model/table.ts";
import type { SoloRules, SoloView, Table } from "../../wire.ts";

/** A table that is known to be a solo table. */
type SoloTable = TableOf<SoloView, SoloRules>;

export const asSoloTable = (table: Table): SoloTable => table as SoloTable;
