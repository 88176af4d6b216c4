import { div, html } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { words } from "../locales/words.ts";
import { millisecondsUntil } from "../model/clock.ts";
import { request } from "../net/api.ts";
import type { Session } from "../net/session.ts";
import type { Protection } from "../wire.ts";
import { openProtection } from "./panels/protection.ts";
import { playedIn } from "./playtime.ts";

/** Shows the reminder for as long as it is due. The server takes no stake meanwhile, whatever a page does. */
export function remind(session: Session): void {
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
  const [said, { time, net }] = [words().protection, playedIn(session)];
  const acknowledge = async (choice: string): Promise<void> => {
    session.noteProtection(await request<Protection>("POST", "/me/protection/acknowledgement"));
    dialog.close();
    if (choice === "break") openProtection(session);
  };
  const choices = div(
    "row even",
    html("button", { class: "button", value: "break" }, said.takeBreak),
    html("button", { class: "button" }, said.goOn),
  );
  const body = div("panel-body", html("p", {}, said.soFar(time, net)), form("fields", acknowledge, choices));
  const dialog = html(
    "dialog",
    { class: "panel", "aria-label": said.reminder },
    div("panel-head", html("h2", {}, said.reminder)),
    body,
  );
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
