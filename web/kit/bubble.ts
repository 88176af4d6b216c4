import "./bubble.css";
import { html } from "./dom.ts";

const margin = 8;
let current: HTMLElement | undefined;

addEventListener("pointerdown", () => current?.remove());

/** Shows a short message just above an element, for `shownFor` milliseconds. It replaces any other bubble. */
export function showBubble(at: Element, text: string, shownFor = 3200): void {
  if (!at.isConnected) return;
  const note = html("div", { class: "bubble", role: "alert" }, text);
  current?.remove();
  current = note;
  // Older browsers position a fixed element relative to a CSS container, so the bubble goes outside of them all.
  const parent = at.closest("main") ?? document.body;
  parent.append(note);
  const area = at.getBoundingClientRect();
  const middle = area.x + area.width / 2;
  const left = Math.max(margin, Math.min(middle - note.offsetWidth / 2, innerWidth - note.offsetWidth - margin));
  note.style.left = `${left}px`;
  note.style.top = `${Math.max(0, area.y - note.offsetHeight - 4)}px`;
  note.style.setProperty("--tip", `${middle - left}px`);
  setTimeout(() => note.remove(), shownFor);
}
