import { html, radioGroup, section } from "../kit/dom.ts";
import { loadStored, store } from "../model/storage.ts";
import { type KnownLayout, type ScannerLayout, scannerLayouts } from "./keyboard-layouts.ts";
import { text } from "./locales/text.ts";

const storageKey = "sabot-scanner-layout";
let chosen = loadStored<ScannerLayout>(storageKey, "automatic");

/** The keyboard layout that the scanners on this device are set to. */
export const scannerLayout = (): ScannerLayout => chosen;

const lastShownKey = "sabot-scanner-layout-shown";
let lastShown = loadStored<KnownLayout>(lastShownKey, "us");

/**
 * Saves the layout that a scan revealed, so that it survives a reload. It returns the last layout that was revealed.
 */
export function learnLayout(shown: KnownLayout | undefined): KnownLayout {
  if (shown && shown !== lastShown) {
    lastShown = shown;
    store(lastShownKey, shown);
  }
  return lastShown;
}

function choose(layout: ScannerLayout): void {
  chosen = layout;
  store(storageKey, layout);
}

/** Returns the section of the Settings panel in which the scanner's layout is chosen. */
export function scannerSetting(): HTMLElement {
  const labels = text().scanner;
  const options = scannerLayouts.map((value) => ({ value, label: labels.layouts[value] }));
  return section(
    labels.title,
    radioGroup("segments", labels.title, options, chosen, choose),
    html("small", {}, labels.note),
  );
}
