import type { Pattern } from "./good-roads.ts";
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
  /** The chip last picked, in cents, and its currency. */
  chip: number;
  chipCurrency?: string;
  /** The ids of the tables that the player has starred. */
  favourites: string[];
  isLobbyCompact: boolean;
  /** The good roads that the player wants to be told of. */
  roadAlerts: Pattern[];
  /** The ids of the tables that were last played together on one screen, once the player has chosen any. */
  multiTables?: string[];
}

const key = "sabot.preferences";
const defaults: Preferences = {
  language: "",
  roads: "device",
  sounds: true,
  voice: true,
  volume: 0.7,
  chip: 10_00,
  favourites: [],
  isLobbyCompact: false,
  roadAlerts: [],
};

/** The player's choices, which stay on this device. */
export const preferences = new Signal<Preferences>({ ...defaults, ...loadStored<Partial<Preferences>>(key, {}) });

export function setPreferences(change: Partial<Preferences>): void {
  // Only the change is stored, so that it cannot undo what another tab has stored meanwhile.
  store(key, { ...loadStored(key, {}), ...change });
  preferences.value = { ...preferences.value, ...change };
}

/** Returns a list with an item added or removed. */
export const toggled = <Item>(list: Item[], item: Item, isIn: boolean): Item[] => [
  ...list.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];
