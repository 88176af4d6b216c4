import { explainError } from "../net/api.ts";
import { type Child, html, setText } from "./dom.ts";

/**
 * Returns a form that ignores a submit while another is in flight, and shows a refusal below its content. `submit`
 * receives the value of the button that was used.
 */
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
    setText(complaint, "");
    try {
      await submit(event.submitter?.getAttribute("value") ?? "");
    } catch (error) {
      setText(complaint, explainError(error));
    } finally {
      sending = false;
    }
  });
  return element;
}
