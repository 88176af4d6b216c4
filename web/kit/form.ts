import { explainError } from "../net/api.ts";
import { type Child, html, write } from "./dom.ts";

/** A form that is sent once at a time, and that shows its refusal beneath it. `submit` gets the value of the button used. */
export function form(
  className: string,
  submit: (button: string) => Promise<void>,
  ...content: Child[]
): HTMLFormElement {
  const complaint = html("div", { class: "complaint", role: "alert" });
  const element = html("form", { class: className, novalidate: true }, ...content, complaint);
  let sending = false;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    write(complaint, "");
    try {
      await submit(event.submitter?.getAttribute("value") ?? "");
    } catch (error) {
      write(complaint, explainError(error));
    } finally {
      sending = false;
    }
  });
  return element;
}
