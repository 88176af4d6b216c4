// A pass holds the session token of a player who came by an operator's launch link. Such a player is identified by the
// token, because a frame on another site gets no cookies.

import { loadStored, store } from "../model/storage.ts";
import type { Pass } from "../wire.ts";

const key = "sabot.pass";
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
