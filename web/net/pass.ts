// A pass holds the session token of a player who came by an operator's launch link. Such a player is identified by the
// token, because a frame on another site gets no cookies.
//
// A pass is kept for one tab, and goes when the tab closes. A new tab gets it from a tab that is still open.

import { loadStored, store } from "../model/storage.ts";
import type { Pass } from "../wire.ts";

const key = "sabot.pass";
/** In localStorage, this says that a tab has had a pass. Without it, a new tab does not wait for other tabs. */
const hadPassKey = "sabot.had-pass";
/** In sessionStorage, this says that the tab plays by a cookie. A reload must not turn it into another tab's player. */
const hasCookieKey = "sabot.has-cookie";
const question = "sabot.pass?";
/** How long a new tab waits for another to answer, in milliseconds. */
const answerTime = 1000;

/** The console never has a pass. If storage is blocked, the pass lasts only until the page reloads. */
let current = location.pathname.startsWith("/staff")
  ? undefined
  : loadStored<Pass | undefined>(key, undefined, "sessionStorage");

export const currentPass = (): Pass | undefined => current;

export function savePass(given: Pass): void {
  current = given;
  store(key, given, "sessionStorage");
}

export const authorizationHeader = (): Record<string, string> =>
  current ? { Authorization: `Bearer ${current.token}` } : {};

/**
 * Records how this tab identifies its player. Call it only after the server has recognised the player, so that a pass
 * which the server refuses is never offered to other tabs.
 */
export function confirmIdentity(): void {
  if (current) offerPassToOtherTabs();
  else store(hasCookieKey, true, "sessionStorage");
}

/**
 * Hands this tab's pass to other tabs of this site that ask for it. A frame shares no channel with a new tab, so the
 * tab that it has opened asks it directly.
 */
function offerPassToOtherTabs(): void {
  // A new tab clears `hadPassKey` if nobody answers it, which happens while this tab is frozen. So it is set again on waking.
  const mark = (): void => store(hadPassKey, true);
  mark();
  document.addEventListener("visibilitychange", mark);
  const channel = new BroadcastChannel(key);
  channel.addEventListener("message", ({ data }) => {
    if (data === question) channel.postMessage({ pass: current });
  });
  addEventListener("message", ({ data, origin, source }) => {
    if (data === question && origin === location.origin) {
      (source as Window | null)?.postMessage({ pass: current }, origin);
    }
  });
}

/** Asks the other tabs of this site for their pass, and keeps the first that is offered. */
export async function askOtherTabsForPass(): Promise<void> {
  const opener: Window | null = window.opener;
  if (current || loadStored(hasCookieKey, false, "sessionStorage")) return;
  if (window !== window.top || !(opener || loadStored(hadPassKey, false))) return;
  const channel = new BroadcastChannel(key);
  const asked = new AbortController();
  const offered = await new Promise<Pass | undefined>((resolve) => {
    const listen = ({ data, origin }: MessageEvent<{ pass?: Pass } | null>): void => {
      if (origin === location.origin && data?.pass) resolve(data.pass);
    };
    channel.addEventListener("message", listen);
    addEventListener("message", listen, { signal: asked.signal });
    setTimeout(() => resolve(undefined), answerTime);
    if (opener) opener.postMessage(question, location.origin);
    else channel.postMessage(question);
  });
  channel.close();
  asked.abort();
  if (offered) savePass(offered);
  else if (!opener) store(hadPassKey, false);
}
