// Which tables are played together on one screen.

import { games, titleOf } from "../../games/games.ts";
import { div, html, span } from "../../kit/dom.ts";
import { openPanel } from "../../kit/panel.ts";
import { moneyRange } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { preferences, setPreferences, toggled } from "../../model/preferences.ts";
import type { Listing } from "../../wire.ts";

const mostTables = 8;
/** How many tables a player starts with, before they have chosen any. */
const usualTables = 4;

export const canShareScreen = (listing: Listing): boolean => games[listing.game]?.compact !== undefined;

/** Returns the chosen tables that the lobby has, in the order chosen. */
export function chosenTables(lobby: Listing[]): Listing[] {
  const offered = lobby.filter(canShareScreen);
  const { multiTables } = preferences.value;
  if (!multiTables) return offered.slice(0, usualTables);
  return multiTables.flatMap((id) => offered.filter((listing) => listing.id === id)).slice(0, mostTables);
}

/** Puts a table first on the screen. If that is full, the last one makes room. */
export function addToMultiPlay(id: string, lobby: Listing[]): void {
  const others = chosenTables(lobby)
    .map((listing) => listing.id)
    .filter((other) => other !== id);
  setPreferences({ multiTables: [id, ...others].slice(0, mostTables) });
}

export function chooseTable(id: string, isChosen: boolean, lobby: Listing[]): void {
  const chosen = chosenTables(lobby).map((listing) => listing.id);
  setPreferences({ multiTables: toggled(chosen, id, isChosen) });
}

export function openTableChoice(lobby: Listing[]): void {
  const rows = lobby.filter(canShareScreen).map((listing) => {
    const input = html("input", { type: "checkbox", role: "switch", class: "switch" });
    input.addEventListener("change", () => chooseTable(listing.id, input.checked, lobby));
    const name = span(
      "",
      html("bdi", {}, titleOf(listing)),
      " ",
      html("small", {}, moneyRange(listing.min_bet, listing.max_bet)),
    );
    return { listing, input, label: html("label", { class: "setting" }, name, input) };
  });
  const labels = words().tables;
  const list = div("table-choice", ...rows.map(({ label }) => label));
  const closed = openPanel(labels.choose, html("p", {}, labels.chooseNote(mostTables)), list);
  preferences.watch(() => {
    const chosen = chosenTables(lobby);
    for (const { listing, input } of rows) {
      input.checked = chosen.includes(listing);
      input.disabled = !input.checked && chosen.length === mostTables;
    }
  }, closed);
}
