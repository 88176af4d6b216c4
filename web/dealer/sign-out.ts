import { html } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import { render } from "../kit/router.ts";
import { explainError, get, Refused, request } from "../net/api.ts";
import type { Listing, Lobby, Me } from "../wire.ts";
import { desks } from "./desks.ts";
import { EchoGuard } from "./echoes.ts";
import { canSupervise } from "./floor.ts";
import { text } from "./locales/text.ts";

/**
 * Reports whether the table would stay this dealer's after signing out. That happens in mid-round and while the round
 * is held.
 */
function staysTheirs(me: Me, table: Listing): boolean {
  if (table.dealer !== me.nickname || canSupervise(me)) return false;
  return table.floor.held || (desks[table.game]?.().inPlay(table) ?? false);
}

async function endSignIn(): Promise<void> {
  closePanel();
  try {
    await request("POST", "/staff/sign-out");
  } catch (error) {
    // A sign-in that has expired needs no signing out.
    const hasExpired = error instanceof Refused && error.problem.status === 401;
    if (!hasExpired) {
      openPanel(text().signOut, html("p", { role: "alert" }, `${text().notSignedOut} ${explainError(error)}`));
      return;
    }
  }
  await render();
}

/** Signs out, and asks first if that would leave a round without its dealer. */
export async function signOut(me: Me): Promise<void> {
  const lobby = await get<Lobby>("/tables").catch(() => undefined);
  const unfinished = lobby?.tables.find((table) => staysTheirs(me, table));
  if (!unfinished) return endSignIn();
  const confirm = html("button", { type: "button", class: "button primary" }, text().signOut);
  const closed = openPanel(text().signOut, html("p", {}, text().signOutInRound(unfinished.round)), confirm);
  const guard = new EchoGuard(confirm, closed);
  guard.hold();
  confirm.addEventListener("click", () => {
    if (guard.isReady) void endSignIn();
  });
}
