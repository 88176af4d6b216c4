import { choices, html, section } from "../kit/dom.ts";
import { keep, kept } from "../kit/storage.ts";
import { type ScannerLayout, scannerLayouts } from "./layouts.ts";
import { text } from "./locales/text.ts";

const storageKey = "sabot-scanner-layout";
let chosen = kept<ScannerLayout>(storageKey, "automatic");

/** The keyboard layout that the scanners on this device are set to. */
export const scannerLayout = (): ScannerLayout => chosen;

function choose(layout: ScannerLayout): void {
  chosen = layout;
  keep(storageKey, layout);
}

/** The section of the settings in which that is chosen. */
export function scannerSetting(): HTMLElement {
  const said = text().scanner;
  const options = scannerLayouts.map((value) => ({ value, label: said.layouts[value] }));
  return section(said.title, choices("segments", said.title, options, chosen, choose), html("small", {}, said.note));
}
