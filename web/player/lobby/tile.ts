import "./tile.css";
import type { Game } from "../../games/game.ts";
import { titleOf } from "../../games/games.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { iconButton } from "../../kit/icons.ts";
import { moneyRange } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { secondsUntil } from "../../model/clock.ts";
import { dealerLabel, isStaffed, lobbyHaltLabel } from "../../model/floor.ts";
import { preferences, setPreferences, toggled } from "../../model/preferences.ts";
import type { Signal } from "../../model/signal.ts";
import { tablePath } from "../../net/api.ts";
import type { Jackpot, Listing } from "../../wire.ts";
import { tableFacts } from "../frame.ts";
import { goodRoadBadge, goodRoadsOf } from "./good-roads.ts";
import { Still } from "./still.ts";

/** One table in the lobby. It is updated in place, so that its link keeps the keyboard focus. */
export class Tile {
  readonly element: HTMLElement;
  readonly #game: Game;
  readonly #jackpot: Signal<Jackpot>;
  readonly #title = html("h2");
  readonly #limits = span("tile-limits");
  readonly #phase = span("tile-phase");
  readonly #dealer = html("bdi");
  readonly #players = span("");
  readonly #summary = div("tile-glance");
  readonly #badges = div("tile-badges");
  readonly #still = new Still();
  readonly #link: HTMLElement;
  readonly #star: HTMLElement;
  #listing: Listing;

  constructor(listing: Listing, game: Game, jackpot: Signal<Jackpot>) {
    this.#listing = listing;
    this.#game = game;
    this.#jackpot = jackpot;
    this.#link = html("a", { class: "button primary", href: tablePath(listing.id) }, words().play);
    this.#star = iconButton("star", "", () => this.#toggleFavourite(), "tile-star");
    const emblem = setAttributes(game.emblem(listing), { "aria-hidden": "true" });
    this.element = html(
      "article",
      { class: "tile" },
      div("tile-felt", this.#still.element, this.#title, this.#limits, this.#phase, emblem),
      this.#summary,
      this.#badges,
      div("tile-foot", tableFacts(this.#dealer, this.#players), this.#star, this.#link),
    );
    this.#drawSummary();
    this.show(listing);
  }

  show(listing: Listing): void {
    const isSameGlance = JSON.stringify(listing.glance) === JSON.stringify(this.#listing.glance);
    const isSameSummary = isSameGlance && listing.for_jackpot === this.#listing.for_jackpot;
    this.#listing = listing;
    if (!isSameSummary) this.#drawSummary();
    const title = titleOf(listing);
    const favourite = `${words().tables.favourite}: ${title}`;
    setText(this.#title, title);
    setText(this.#limits, moneyRange(listing.min_bet, listing.max_bet));
    setText(this.#dealer, dealerLabel(listing));
    setText(this.#players, words().players(listing.players));
    setAttributes(this.#link, { "aria-label": `${words().play}: ${title}` });
    setAttributes(this.#star, { "aria-label": favourite, title: favourite, "aria-pressed": String(this.#isFavourite) });
    this.tick();
  }

  /** Draws the phase and its countdown, and keeps a studio's picture recent. */
  tick(): void {
    const listing = this.#listing;
    const countdown = listing.closes_at ? ` · ${secondsUntil(listing.closes_at)}` : "";
    const stop = lobbyHaltLabel(listing);
    const phase = isStaffed(listing) ? this.#game.phaseName(listing.phase) : words().floor.closed;
    setAttributes(this.#phase, { "data-phase": !stop && listing.phase });
    setText(this.#phase, stop || phase + countdown);
    if (!listing.automatic && this.element.isConnected && !this.element.hidden) this.#still.refresh(listing.id);
  }

  get #isFavourite(): boolean {
    return preferences.value.favourites.includes(this.#listing.id);
  }

  #toggleFavourite(): void {
    setPreferences({ favourites: toggled(preferences.value.favourites, this.#listing.id, !this.#isFavourite) });
  }

  #drawSummary(): void {
    setChildren(this.#summary, this.#game.lobbySummary(this.#listing, this.#jackpot));
    setChildren(this.#badges, ...goodRoadsOf(this.#listing).map(goodRoadBadge));
  }
}
