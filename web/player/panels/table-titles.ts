import { titleOf } from "../../games/games.ts";
import { get } from "../../net/api.ts";
import type { Lobby } from "../../wire.ts";

/** Returns a function from a table's id to its title. A table that is no longer in the lobby is named by its id. */
export async function loadTableTitles(): Promise<(table: string) => string> {
  const { tables } = await get<Lobby>("/tables");
  const titles = new Map(tables.map((listing) => [listing.id, titleOf(listing)]));
  return (table) => titles.get(table) ?? table;
}
