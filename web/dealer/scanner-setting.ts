import { choices, html, section } from "../kit/dom.ts";
import { keep, kept } from "../model/storage.ts";
import { type KnownLayout, type ScannerLayout, scannerLayouts } from "./layouts.ts";
import { text } from "./locales/text.ts";

const storageKey = "sabot-scanner-layout";
let chosen = kept<ScannerLayout>(storageKey, "automatic");

/** The keyboard layout that the scanners on this device are set to. */
export const scannerLayout = (): ScannerLayout => chosen;

const lastShownKey = "sabot-scanner-layout-shown";
let lastShown = kept<KnownLayout>(lastShownKey, "us");

/** Keeps the layout that scans have shown on this device, so that a reload does not forget it. */
export function learnLayout(shown: KnownLayout | undefined): KnownLayout {
  if (shown && shown !== lastShown) {
    lastShown = shown;
    keep(lastShownKey, shown);
  }
  return lastShown;
}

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
