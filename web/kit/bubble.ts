import "./bubble.css";
import { html } from "./dom.ts";

const margin = 8;
let current: HTMLElement | undefined;

addEventListener("pointerdown", () => current?.remove());

/** Shows a short message just above the element that it is about, in place of any other. */
export function bubble(at: Element, text: string, shownFor = 3200): void {
  const note = html("div", { class: "bubble", role: "alert" }, text);
  current?.remove();
  current = note;
  (at.closest("main") ?? document.body).append(note);
  const area = at.getBoundingClientRect();
  const middle = area.x + area.width / 2;
  const left = Math.max(margin, Math.min(middle - note.offsetWidth / 2, innerWidth - note.offsetWidth - margin));
  note.style.left = `${left}px`;
  note.style.top = `${area.y - note.offsetHeight - 4}px`;
  note.style.setProperty("--tip", `${middle - left}px`);
  setTimeout(() => note.remove(), shownFor);
}
