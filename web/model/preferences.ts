import { Signal } from "./signal.ts";
import { loadStored, store } from "./storage.ts";

interface Preferences {
  /** A language code, or "" to follow the browser. */
  language: string;
  roads: "light" | "dark" | "device";
  sounds: boolean;
  voice: boolean;
  /** From 0 to 1. */
  volume: number;
  /** The chip last picked, in cents. */
  chip: number;
}

const key = "sabot.preferences";
const defaults: Preferences = { language: "", roads: "device", sounds: true, voice: true, volume: 0.7, chip: 10_00 };

/** The player's choices, which stay on this device. */
export const preferences = new Signal<Preferences>({ ...defaults, ...loadStored<Partial<Preferences>>(key, {}) });

export function setPreferences(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  store(key, preferences.value);
}
