// A gate page is one that comes before the console: signing in, choosing a password, or the second factor.

import "./pages.css";
import { type Child, html } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { render } from "../kit/router.ts";
import { Refused } from "../net/api.ts";
import { text } from "./locales/text.ts";

export const field = (type: string, autocomplete: string): HTMLInputElement =>
  html("input", { class: "field", type, autocomplete, maxlength: 200, autocapitalize: "off", spellcheck: "false" });

/** Shows the page that the user was going to, and takes any invitation out of the address. */
export async function leaveGate(): Promise<void> {
  history.replaceState(null, "", location.pathname + location.search);
  await render();
}

export function gatePage(
  title: string,
  button: string,
  submit: (button: string) => Promise<void>,
  ...fields: Child[]
): HTMLElement {
  const send = async (pressed: string): Promise<void> => {
    try {
      await submit(pressed);
    } catch (error) {
      throw error instanceof Refused ? new Refused(error.problem, text().refusals) : error;
    }
  };
  document.title = `${title} · Sabot`;
  const content = form("fields", send, ...fields, html("button", { class: "button primary" }, button));
  requestAnimationFrame(() => content.querySelector("input")?.focus());
  return html(
    "main",
    { class: "gate" },
    html("img", { src: "/art/icon.svg", alt: "" }),
    html("h1", {}, title),
    content,
  );
}
