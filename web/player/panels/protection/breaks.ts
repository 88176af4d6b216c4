import { html, section, setText } from "../../../kit/dom.ts";
import { reportingForm } from "../../../kit/form.ts";
import { dateTime } from "../../../locales/format.ts";
import { words } from "../../../locales/words.ts";
import { localProblem, Refused } from "../../../net/api.ts";
import type { Wish } from "../../../wire.ts";
import type { ProtectionSection, Save } from "./section.ts";

export function breaks(save: Save): ProtectionSection {
  const labels = words().protection;
  const offers: [string, Wish][] = [
    ...[1, 7, 30].map((days): [string, Wish] => [labels.timeOut(days), { time_out_hours: 24 * days }]),
    ...[6, 12, 60].map((months): [string, Wish] => [labels.exclusion(months), { self_exclusion_months: months }]),
  ];
  const options = offers.map(([name]) => html("option", {}, name));
  const choice = html("select", { class: "field", "aria-label": labels.takeBreak }, ...options);
  const understood = html("input", { type: "checkbox", class: "switch" });
  const note = html("p");
  let runsUntil: string | undefined;
  // A shorter break than the one that is running changes nothing.
  const submit = async (): Promise<string> => {
    if (!understood.checked) throw new Refused(localProblem("not_understood"));
    const before = runsUntil;
    const { break_until: until = "" } = await save(offers[choice.selectedIndex]?.[1] ?? {});
    understood.checked = false;
    const end = dateTime(until, "short");
    return until === before ? labels.breakUnchanged(end) : labels.breakStarted(end);
  };
  const confirmation = html("label", { class: "setting" }, labels.understood, understood);
  const fields = reportingForm(submit, choice, confirmation, html("button", { class: "button" }, labels.startBreak));
  return {
    element: section(labels.takeBreak, note, fields),
    show: ({ break_until: until }) => {
      runsUntil = until;
      setText(note, until ? labels.onBreak(dateTime(until, "short")) : labels.breakNote);
    },
  };
}
