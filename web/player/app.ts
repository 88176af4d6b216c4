import { run } from "../kit/router.ts";
import { get, tablePath } from "../net/api.ts";
import { Session } from "../net/session.ts";
import type { Listing } from "../wire.ts";
import { LobbyPage } from "./lobby.ts";
import { remind } from "./reminder.ts";
import { TablePage } from "./table-page.ts";

let opening: Promise<Session> | undefined;

async function open(): Promise<Session> {
  try {
    const session = await Session.open();
    remind(session);
    return session;
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

async function page(): Promise<HTMLElement> {
  const table = /^\/tables\/(.+)/.exec(location.pathname)?.[1];
  opening ??= open();
  const session = await opening;
  return table ? new TablePage(session, await get<Listing>(tablePath(table))) : new LobbyPage(session);
}

export function start(): Promise<void> {
  // An operator that points its frame at a new link for the same table changes only the fragment.
  addEventListener("hashchange", () => location.hash.startsWith("#launch=") && location.reload());
  return run("/", page);
}
