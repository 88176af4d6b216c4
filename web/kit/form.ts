import { words } from "../locales/words.ts";
import { explainError, overdueAfter } from "../net/api.ts";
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
  const complain = (sentence: string): void => {
    setText(complaint, sentence);
    complaint.scrollIntoView({ block: "nearest" });
  };
  let sending = false;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    setText(complaint, "");
    const overdue = setTimeout(() => complain(words().noAnswerYet), overdueAfter);
    try {
      await submit(event.submitter?.getAttribute("value") ?? "");
      setText(complaint, "");
    } catch (error) {
      complain(explainError(error));
    } finally {
      clearTimeout(overdue);
      sending = false;
    }
  });
  return element;
}

/**
 * Returns a form that shows what `submit` says has happened. That sentence goes as soon as the player changes anything,
 * because it no longer describes the form. A submit that changes nothing after a success, such as the second half of a
 * double tap, is ignored.
 */
export function reportingForm(submit: (button: string) => Promise<string>, ...content: Child[]): HTMLElement {
  const report = html("p", { class: "report", role: "status" });
  let reportedButton: string | undefined;
  let changes = 0;
  const clear = (): void => {
    changes++;
    reportedButton = undefined;
    setText(report, "");
  };
  const submitAndReport = async (button: string): Promise<void> => {
    if (button === reportedButton) return;
    clear();
    const changesAtSubmit = changes;
    const sentence = await submit(button);
    if (changes !== changesAtSubmit) return;
    setText(report, sentence);
    report.scrollIntoView({ block: "nearest" });
    reportedButton = button;
  };
  const element = form("fields", submitAndReport, ...content, report);
  element.addEventListener("input", clear);
  return element;
}
