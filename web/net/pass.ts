// A player whom the operator has launched. They are known by a token, since a frame on another site gets no cookies.

import { keep, kept } from "../model/storage.ts";
import type { Pass } from "../wire.ts";

const key = "sabot.pass";
/** Where storage is blocked too, it lasts until the page is loaded again. */
let current = location.pathname.startsWith("/staff")
  ? undefined
  : kept<Pass | undefined>(key, undefined, "sessionStorage");

export const pass = (): Pass | undefined => current;

export function keepPass(given: Pass): void {
  current = given;
  keep(key, given, "sessionStorage");
}

export const passHeader = (): Record<string, string> => (current ? { Authorization: `Bearer ${current.token}` } : {});
