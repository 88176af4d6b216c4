import { div, html, keepTogether } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { words } from "../locales/words.ts";
import { millisecondsUntil } from "../model/clock.ts";
import { request } from "../net/api.ts";
import type { Session } from "../net/session.ts";
import type { Protection } from "../wire.ts";
import { openProtection } from "./panels/protection/panel.ts";
import { sessionSummary } from "./playtime.ts";

/** Shows the play-time reminder whenever it is due. The server refuses new stakes until the player acknowledges it. */
export function startReminders(session: Session): void {
  let shown: HTMLDialogElement | undefined;
  setInterval(() => {
    const { reminder_at: at, session_end: end = "" } = session.protection.value ?? {};
    const isDue = at !== undefined && millisecondsUntil(at) <= 0 && millisecondsUntil(end) > 0;
    if (isDue && shown?.open) return;
    shown?.remove();
    shown = isDue ? show(session) : undefined;
  }, 500);
}

function show(session: Session): HTMLDialogElement {
  const labels = words().protection;
  const { time, net } = sessionSummary(session);
  const acknowledge = async (choice: string): Promise<void> => {
    session.updateProtection(await request<Protection>("POST", "/me/protection/acknowledgement"));
    dialog.close();
    if (choice === "break") openProtection(session, { atBreaks: true });
  };
  const choices = div(
    "row even",
    html("button", { class: "button", value: "break" }, labels.takeBreak),
    html("button", { class: "button" }, labels.goOn),
  );
  const body = div(
    "panel-body",
    html("p", {}, ...keepTogether(labels.soFar(time, net), net)),
    form("fields", acknowledge, choices),
  );
  const dialog = html(
    "dialog",
    { class: "panel", "aria-label": labels.reminder },
    div("panel-head", html("h2", {}, labels.reminder)),
    body,
  );
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
