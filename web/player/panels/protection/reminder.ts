import { html, section, setChildren } from "../../../kit/dom.ts";
import { reportingForm } from "../../../kit/form.ts";
import { words } from "../../../locales/words.ts";
import type { ProtectionSection, Save } from "./section.ts";

const intervals = [10, 15, 30, 60];

export function reminder(save: Save): ProtectionSection {
  const labels = words().protection;
  const choice = html("select", { class: "field", "aria-label": labels.reminder });
  const nameOf = (minutes: number): string => (minutes ? labels.every(minutes) : labels.none);
  let shown: number | undefined;
  const show = (minutes: number): void => {
    shown = minutes;
    const offered = [...new Set([0, ...intervals, minutes])].toSorted((a, b) => a - b);
    setChildren(
      choice,
      ...offered.map((each) => html("option", { value: each, selected: each === minutes }, nameOf(each))),
    );
  };
  // The operator can require a reminder, and then a longer interval has no effect.
  const submit = async (): Promise<string> => {
    const wanted = Number(choice.value);
    const { reminder_minutes: inForce } = await save({ reminder_minutes: wanted });
    show(inForce);
    return inForce === wanted ? labels.inForce(labels.reminder, nameOf(inForce)) : labels.reminderRequired(inForce);
  };
  const fields = reportingForm(submit, choice, html("button", { class: "button primary" }, words().save));
  return {
    element: section(labels.reminder, fields),
    show: ({ reminder_minutes: minutes }) => {
      if (minutes !== shown) show(minutes);
    },
  };
}
