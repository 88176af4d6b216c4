import "./panel.css";
import { words } from "../locales/words.ts";
import { type Child, div, html } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { addPanelEntry } from "./panel-entry.ts";

let current: HTMLDialogElement | undefined;

export const isPanelOpen = (): boolean => current?.open === true;

export function closePanel(): void {
  current?.close();
}

/** Opens a modal panel, and closes any other. The returned signal is aborted when the panel closes. */
export function openPanel(title: string, ...content: Child[]): AbortSignal {
  closePanel();
  const closed = new AbortController();
  const head = div("panel-head", html("h2", {}, title), iconButton("close", words().close, closePanel));
  const body = html("div", { class: "panel-body", tabindex: 0, role: "group", "aria-label": title }, ...content);
  const panel = html("dialog", { class: "panel", "aria-label": title }, head, body);
  // A press on the backdrop has the dialog itself as its target. We listen for mousedown, because a click would also
  // fire for a drag that only ends on the backdrop.
  panel.addEventListener("mousedown", (event) => {
    if (event.target === panel) panel.close();
  });
  panel.addEventListener("close", () => {
    panel.remove();
    closed.abort();
  });
  current = panel;
  document.body.append(panel);
  panel.showModal();
  // With an entry of its own in the history, Back closes the panel and does not leave the page.
  addPanelEntry();
  return closed.signal;
}
