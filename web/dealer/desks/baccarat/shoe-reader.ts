import type { LiveTable } from "../../../games/baccarat/table.ts";
import { type Child, html } from "../../../kit/dom.ts";
import { text } from "./locales/text.ts";

/** Says how the card-reading shoe is doing, at a table that has one. */
export function readerState({ view: { reader } }: LiveTable): Child {
  if (reader.state === "none") return undefined;
  const labels = text().reader;
  const faults: Record<string, string> = labels.faults;
  const errors: Record<string, string> = labels.errors;
  const troubles = [
    reader.fault && faults[reader.fault],
    reader.state === "disconnected" && labels.disconnected,
    reader.error && (errors[reader.error] ?? labels.errors.other),
    reader.by_hand && labels.byHand,
  ].filter(Boolean);
  const attributes = { class: "reader-state", role: "status", "data-trouble": troubles.length > 0 };
  return html("span", attributes, troubles.join(" ") || labels.connected);
}

/** Reports whether the next card can be expected from the shoe. The dealer can still enter it by hand. */
export const isReading = ({ view: { reader } }: LiveTable): boolean =>
  reader.state === "connected" && !reader.by_hand && !reader.error;
