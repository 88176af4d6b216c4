import { games } from "../../games/games.ts";
import { div, radioGroup, setChildren } from "../../kit/dom.ts";
import { words } from "../../locales/words.ts";
import { preferences } from "../../model/preferences.ts";
import { loadStored, store } from "../../model/storage.ts";
import type { Listing } from "../../wire.ts";
import { goodRoadsOf } from "./good-roads.ts";

const key = "sabot.filter";

interface Filter {
  id: string;
  label: string;
  admits(listing: Listing): boolean;
  /** What the list says if no table passes. */
  whenEmpty?: string;
}

/** Returns the filters that can make a difference among these tables. */
function filtersFor(tables: Listing[]): Filter[] {
  const labels = words().tables;
  const narrows = (filter: Filter): boolean => tables.some(filter.admits) && !tables.every(filter.admits);
  const byGame = Object.entries(games).map(
    ([name, game]): Filter => ({ id: `game ${name}`, label: game.name(), admits: (listing) => listing.game === name }),
  );
  const studio: Filter = { id: "studio", label: labels.withDealer, admits: (listing) => !listing.automatic };
  const favourites: Filter = {
    id: "favourites",
    label: labels.favourites,
    admits: (listing) => preferences.value.favourites.includes(listing.id),
    whenEmpty: labels.noFavourites,
  };
  const goodRoads: Filter = {
    id: "good-roads",
    label: words().goodRoads.title,
    admits: (listing) => goodRoadsOf(listing).length > 0,
    whenEmpty: words().goodRoads.none,
  };
  const hasRoads = tables.some((listing) => games[listing.game]?.roads);
  const all: Filter = { id: "all", label: labels.all, admits: () => true };
  return [all, favourites, ...(hasRoads ? [goodRoads] : []), ...[...byGame, studio].filter(narrows)];
}

/** The choice of which tables are listed. It lasts as long as the tab, so that Back finds the lobby as it was. */
export class Filters {
  readonly element = div("filters");
  readonly #onChange: () => void;
  #offered: Filter[] = [];
  #chosenId = loadStored(key, "all", "sessionStorage");

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  offerFor(tables: Listing[]): void {
    const offered = tables.length > 0 ? filtersFor(tables) : [];
    if (offered.map(({ id }) => id).join() === this.#offered.map(({ id }) => id).join()) return;
    this.#offered = offered;
    const options = offered.map(({ id, label }) => ({ value: id, label }));
    const choose = (id: string): void => {
      this.#chosenId = id;
      store(key, id, "sessionStorage");
      this.#onChange();
    };
    setChildren(this.element, radioGroup("pills", words().tables.filter, options, this.#chosen?.id ?? "", choose));
  }

  admits(listing: Listing): boolean {
    return this.#chosen?.admits(listing) ?? true;
  }

  get whenEmpty(): string {
    return this.#chosen?.whenEmpty ?? words().tables.none;
  }

  get #chosen(): Filter | undefined {
    return this.#offered.find(({ id }) => id === this.#chosenId) ?? this.#offered[0];
  }
}
