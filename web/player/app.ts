import { startRouter } from "../kit/router.ts";
import { ignoreStrayTaps } from "../kit/stray-taps.ts";
import { get, localProblem, Refused, tablePath } from "../net/api.ts";
import { currentPass } from "../net/pass.ts";
import { Session } from "../net/session.ts";
import type { Listing } from "../wire.ts";
import { applyColours } from "./brand.ts";
import { LobbyPage } from "./lobby/page.ts";
import { RoadAlerts } from "./lobby/road-alerts.ts";
import { MultiPage } from "./multi/page.ts";
import { startReminders } from "./reminder.ts";
import { TablePage } from "./table/page.ts";

let opening: Promise<Session> | undefined;

/** Opens the session, once. After a failure, the next call tries again. */
function openSession(): Promise<Session> {
  opening ??= Session.open().then(
    (session) => {
      applyColours(session.site.brand);
      startReminders(session);
      new RoadAlerts(session);
      return session;
    },
    (error) => {
      opening = undefined;
      throw error;
    },
  );
  return opening;
}

async function page(): Promise<HTMLElement> {
  const session = await openSession();
  const table = /^\/tables\/([^/]+)$/.exec(location.pathname)?.[1];
  if (table) return new TablePage(session, await get<Listing>(tablePath(table)));
  if (location.pathname === "/multi") return new MultiPage(session);
  if (location.pathname === "/") return new LobbyPage(session);
  throw new Refused(localProblem("unknown_page"));
}

/**
 * A browser opens a link in a new tab without an opener. In an operator's frame, that tab would have no way to get the
 * player's pass, so we open it ourselves.
 */
function openTabWithOpener(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const wantsTab = event.button === 1 || (event.button === 0 && (event.ctrlKey || event.metaKey || event.shiftKey));
  if (!wantsTab || link?.origin !== location.origin || link.target || !currentPass()) return;
  event.preventDefault();
  window.open(link.href);
}

export function start(): Promise<void> {
  // If an operator points its frame at a new launch link for the same table, only the fragment changes, and the browser
  // does not load the page again by itself.
  addEventListener("hashchange", () => {
    if (location.hash.startsWith("#launch=")) location.reload();
  });
  ignoreStrayTaps();
  addEventListener("click", openTabWithOpener);
  addEventListener("auxclick", openTabWithOpener);
  return startRouter({ home: "/", prepare: openSession, page });
}
