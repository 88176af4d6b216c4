import { html } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import type { Signal } from "../model/signal.ts";
import type { Table } from "../wire.ts";
import type { Action, Question, StaffMove } from "./desk.ts";
import { EchoGuard } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { SubjectBinding } from "./subject.ts";

interface QuestionContext {
  table: Signal<Table>;
  send(move: StaffMove): void;
  /**
   * Whether the action came from a button and not a function key. Only then can a double press reach the confirm
   * button.
   */
  byButton: boolean;
}

/** Opens a panel that asks the dealer to confirm an action, and sends its move if they do. */
export function askQuestion(
  { name, move }: Action,
  question: Question,
  { table, send, byButton }: QuestionContext,
): void {
  const reason = html("input", { class: "field", maxlength: 200, autocomplete: "off", dir: "auto" });
  const confirm = html("button", { class: "button primary" }, name);
  const binding = new SubjectBinding(question.subject, table, confirm);
  const field = question.hasReasonField && html("label", {}, text().optionalReason, reason);
  const form = html("form", { class: "fields" }, field, binding.notice, confirm);
  const closed = openPanel(name, binding.heading, html("p", { class: "question" }, question.text), form);
  const guard = new EchoGuard(confirm, closed);
  if (byButton) guard.hold();
  binding.watch(closed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (confirm.disabled || !guard.isReady) return;
    closePanel();
    send({ ...move, reason: reason.value.trim() || undefined });
  });
  const focused = question.hasReasonField ? reason : confirm;
  focused.focus();
}
