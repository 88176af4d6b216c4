import type { Listing } from "../wire.ts";
import { get, tablePath } from "./api.ts";
import { LobbyPage } from "./lobby.ts";
import { run } from "./router.ts";
import { Session } from "./session.ts";
import { TablePage } from "./table-page.ts";

let session: Session | undefined;

async function page(): Promise<HTMLElement> {
  const table = /^\/tables\/(.+)/.exec(location.pathname)?.[1];
  session ??= await Session.open();
  return table ? new TablePage(session, await get<Listing>(tablePath(table))) : new LobbyPage(session);
}

export const start = (): Promise<void> => run("/", page);
