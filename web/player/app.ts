import { startRouter } from "../kit/router.ts";
import { get, tablePath } from "../net/api.ts";
import { Session } from "../net/session.ts";
import type { Listing } from "../wire.ts";
import { LobbyPage } from "./lobby.ts";
import { startReminders } from "./reminder.ts";
import { TablePage } from "./table-page.ts";

let opening: Promise<Session> | undefined;

async function open(): Promise<Session> {
  try {
    const session = await Session.open();
    startReminders(session);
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
  // If an operator points its frame at a new launch link for the same table, only the fragment changes, and the browser
  // does not load the page again by itself.
  addEventListener("hashchange", () => {
    if (location.hash.startsWith("#launch=")) location.reload();
  });
  return startRouter("/", page);
}
