import { html } from "../kit/dom.ts";
import { closePanel, openPanel } from "../kit/panel.ts";
import type { Signal } from "../model/signal.ts";
import type { Table } from "../wire.ts";
import type { Action, Order, Question } from "./desk.ts";
import { Guard } from "./echoes.ts";
import { text } from "./locales/text.ts";
import { Binding } from "./subject.ts";

interface Asking {
  table: Signal<Table>;
  send(order: Order): void;
  /** Whether a button was pressed, and not a function key. Only then can the press's echo reach the answer. */
  byButton: boolean;
}

/** Asks before an action is done. */
export function ask({ name, order }: Action, question: Question, { table, send, byButton }: Asking): void {
  const reason = html("input", { class: "field", maxlength: 200, autocomplete: "off", dir: "auto" });
  const confirm = html("button", { class: "button primary" }, name);
  const binding = new Binding(question.about, table, confirm);
  const field = question.takesReason && html("label", {}, text().optionalReason, reason);
  const form = html("form", { class: "fields" }, field, binding.notice, confirm);
  const closed = openPanel(name, binding.heading, html("p", { class: "question" }, question.text), form);
  const guard = new Guard(confirm, closed);
  if (byButton) guard.hold();
  binding.watch(closed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (confirm.disabled || !guard.isReady) return;
    closePanel();
    send({ ...order, reason: reason.value.trim() || undefined });
  });
  (question.takesReason ? reason : confirm).focus();
}
