import { lockWhenIdle, watchActivity } from "../kit/idle.ts";
import { startRouter } from "../kit/router.ts";
import { useCurrency } from "../locales/format.ts";
import { get, tablePath } from "../net/api.ts";
import { Session } from "../net/session.ts";
import type { Listing, Site } from "../wire.ts";
import { ConsolePage } from "./console.ts";
import { mayUseConsole } from "./floor.ts";
import { invitationPage } from "./invitation.ts";
import { noteCause, signInPage } from "./sign-in.ts";
import { TablesPage } from "./tables.ts";

async function page(): Promise<HTMLElement> {
  // The invitation's code is in the URL's fragment, which browsers do not send, so it appears in no server's log.
  const [, kind, invitation] = /^#(admin|invitation)=(\w+)/.exec(location.hash) ?? [];
  if (invitation) return invitationPage(invitation, kind === "admin");
  const site = await get<Site>("/site");
  if (!site.you) return signInPage();
  const office = new URLSearchParams(location.search).get("office");
  if (office !== null || !mayUseConsole(site.you))
    location.replace(office?.startsWith("/office/") ? office : "/office/");
  lockWhenIdle(site.lock_seconds ?? 0, () => noteCause("locked"));
  useCurrency(site.currency, site.decimals);
  const table = /^\/staff\/tables\/(.+)/.exec(location.pathname)?.[1];
  return table
    ? new ConsolePage(new Session(site), site.you, await get<Listing>(tablePath(table)))
    : new TablesPage(site.you);
}

export function start(): Promise<void> {
  watchActivity();
  return startRouter({ home: "/staff", page });
}
