import { html } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { render } from "../kit/router.ts";
import { get, request } from "../net/api.ts";
import type { Listing, Lobby, Me } from "../wire.ts";
import { desks } from "./desks.ts";
import { Guard } from "./echoes.ts";
import { supervises } from "./floor.ts";
import { text } from "./locales/text.ts";

/** Signing out frees a dealer's tables, except in mid-round or while the round is held. */
function staysTheirs(me: Me, table: Listing): boolean {
  if (table.dealer !== me.nickname || supervises(me)) return false;
  return table.floor.held || (desks[table.game]?.().inPlay(table) ?? false);
}

async function endSignIn(): Promise<void> {
  closePanel();
  // A sign-in that has run out is as good as ended.
  await request("POST", "/staff/sign-out").catch(() => undefined);
  await render();
}

/** Signs out, and asks first if that would leave a round without its dealer. */
export async function signOut(me: Me): Promise<void> {
  const lobby = await get<Lobby>("/tables").catch(() => undefined);
  const unfinished = lobby?.tables.find((table) => staysTheirs(me, table));
  if (!unfinished) return endSignIn();
  const confirm = html("button", { type: "button", class: "button primary" }, text().signOut);
  const closed = openPanel(text().signOut, html("p", {}, text().signOutInRound(unfinished.round)), confirm);
  const guard = new Guard(confirm, closed);
  guard.hold();
  confirm.addEventListener("click", () => guard.isReady && void endSignIn());
}
