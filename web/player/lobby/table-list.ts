import "./table-list.css";
import { games } from "../../games/games.ts";
import { div, html, setAttributes, setChildren, setText } from "../../kit/dom.ts";
import { noJackpot } from "../../kit/jackpot.ts";
import { repeatEvery } from "../../kit/timer.ts";
import { words } from "../../locales/words.ts";
import { preferences } from "../../model/preferences.ts";
import { Signal } from "../../model/signal.ts";
import type { LobbyClient } from "../../net/lobby-client.ts";
import type { Listing } from "../../wire.ts";
import { Filters } from "./filters.ts";
import { Tile } from "./tile.ts";

/** The lobby's tables as live tiles, with filters to narrow them down. */
export class TableList {
  readonly filters = new Filters(() => this.#draw());
  readonly element: HTMLElement;
  readonly jackpot = new Signal(noJackpot);
  readonly #lobby: LobbyClient;
  readonly #isListed: (listing: Listing) => boolean;
  readonly #tiles = new Map<string, Tile>();
  readonly #grid = div("tiles");
  readonly #note = html("p", { class: "tiles-note", role: "status" });

  constructor(lobby: LobbyClient, until: AbortSignal, isListed: (listing: Listing) => boolean = () => true) {
    this.#lobby = lobby;
    this.#isListed = isListed;
    this.element = div("table-list", this.#note, this.#grid);
    lobby.model.watch(() => this.#draw(), until);
    lobby.subscription.state.watch(() => this.#draw(), until);
    preferences.watch(() => this.#draw(), until);
    repeatEvery(200, () => this.#tick(), until);
  }

  #tick(): void {
    for (const tile of this.#tiles.values()) tile.tick();
  }

  #draw(): void {
    const { tables, jackpot } = this.#lobby.model.value;
    if (jackpot && jackpot !== this.jackpot.value) this.jackpot.value = jackpot;
    const listed = (tables ?? []).filter((listing) => listing.game in games && this.#isListed(listing));
    this.filters.offerFor(listed);
    if (listed.map(({ id }) => id).join() !== [...this.#tiles.keys()].join()) this.#makeTiles(listed);
    for (const listing of listed) {
      const tile = this.#tiles.get(listing.id);
      tile?.show(listing);
      if (tile) tile.element.hidden = !this.filters.admits(listing);
    }
    const isStale = this.#lobby.subscription.state.value === "offline";
    setAttributes(this.#grid, { "data-stale": isStale });
    let note = listed.some((listing) => this.filters.admits(listing)) ? "" : this.filters.whenEmpty;
    if (!tables) note = words().loading;
    if (isStale) note = words().tables.offline;
    setText(this.#note, note);
  }

  #makeTiles(listed: Listing[]): void {
    this.#tiles.clear();
    for (const listing of listed) {
      const game = games[listing.game];
      if (game) this.#tiles.set(listing.id, new Tile(listing, game, this.jackpot));
    }
    setChildren(this.#grid, ...[...this.#tiles.values()].map((tile) => tile.element));
  }
}
