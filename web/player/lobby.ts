import "./lobby.css";
import type { Game } from "../games/game.ts";
import { games, titleOf } from "../games/games.ts";
import { div, fill, html, set, span, write } from "../kit/dom.ts";
import { JackpotMeters } from "../kit/jackpot.ts";
import { Part } from "../kit/part.ts";
import { moneyRange } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { secondsUntil, setClock } from "../model/clock.ts";
import { dealerOf, isStaffed, stopOf } from "../model/floor.ts";
import { explainError, get, tablePath } from "../net/api.ts";
import { pass } from "../net/pass.ts";
import type { Session } from "../net/session.ts";
import type { Listing, Lobby } from "../wire.ts";
import { accountTools, balanceMeter, lobbyLink, notice, tableFacts, toolbar } from "./frame.ts";
import { playtime } from "./playtime.ts";

const pollInterval = 1000;

/** One table in the lobby. It changes in place, so that it keeps the keyboard's focus. */
class Tile {
  readonly element: HTMLElement;
  readonly #game: Game;
  readonly #phase = span("tile-phase");
  readonly #dealer = html("bdi");
  readonly #players = span("");
  readonly #glance = div("tile-glance");
  readonly #drawGlance: (listing: Listing) => Element;
  #listing: Listing;

  constructor(listing: Listing, game: Game, session: Session) {
    this.#drawGlance = (shown) => fill(this.#glance, game.glance(shown, session.jackpot));
    this.#listing = listing;
    this.#game = game;
    const title = titleOf(listing);
    const limits = span("tile-limits", moneyRange(listing.min_bet, listing.max_bet));
    const facts = tableFacts(this.#dealer, this.#players);
    const link = { class: "button primary", href: tablePath(listing.id), "aria-label": `${words().play}: ${title}` };
    const enter = html("a", link, words().play);
    this.element = html(
      "article",
      { class: "tile" },
      div(
        "tile-felt",
        html("h2", {}, title),
        limits,
        this.#phase,
        set(game.emblem(listing), { "aria-hidden": "true" }),
      ),
      this.#drawGlance(listing),
      div("tile-foot", facts, enter),
    );
  }

  show(listing: Listing = this.#listing): void {
    if (JSON.stringify(listing.glance) !== JSON.stringify(this.#listing.glance)) this.#drawGlance(listing);
    this.#listing = listing;
    const countdown = listing.closes_at ? ` · ${secondsUntil(listing.closes_at)}` : "";
    const stop = stopOf(listing);
    const phase = isStaffed(listing) ? this.#game.phaseName(listing.phase) : words().floor.closed;
    write(set(this.#phase, { "data-phase": !stop && listing.phase }), stop || phase + countdown);
    write(this.#dealer, dealerOf(listing));
    write(this.#players, words().players(listing.players));
  }
}

export class LobbyPage extends Part {
  readonly #session: Session;
  readonly #tiles = new Map<string, Tile>();
  readonly #jackpot: HTMLElement;
  readonly #grid = div("tiles");
  readonly #complaint = html("p", { class: "complaint", role: "status" });
  #polling = false;

  constructor(session: Session) {
    super();
    this.#session = session;
    const pools = [html("h2", {}, words().jackpot.title), new JackpotMeters(session.jackpot)];
    this.#jackpot = html("section", { class: "lobby-jackpot", hidden: true }, ...pools);
    const brand = span("brand", html("img", { src: "/art/icon.svg", alt: "" }), "Sabot");
    const balance = session.playerId !== 0 && balanceMeter(session, this.gone);
    const lead = html("p", { class: "lead" }, session.playerId ? words().lobbyLead : words().noAccount);
    fill(
      this,
      html(
        "header",
        { class: "top-bar" },
        pass()?.lobby_url && lobbyLink(),
        brand,
        balance && playtime(session, this.gone),
        balance,
        toolbar(accountTools(session)),
      ),
      html("main", {}, html("h1", {}, words().lobbyTitle), lead, this.#complaint, this.#jackpot, this.#grid),
      html("footer", {}, notice(session)),
    );
  }

  connectedCallback(): void {
    document.title = `${words().lobby} · Sabot`;
    this.every(pollInterval, () => void this.#poll());
    this.every(200, () => {
      for (const tile of this.#tiles.values()) tile.show();
    });
  }

  async #poll(): Promise<void> {
    if (this.#polling || (document.hidden && this.#tiles.size > 0)) return;
    this.#polling = true;
    try {
      // A bet that the player left on a table is paid while they are here.
      const [lobby] = await Promise.all([get<Lobby>("/tables"), this.#session.refresh()]);
      this.#show(lobby);
      write(this.#complaint, "");
    } catch (error) {
      write(this.#complaint, explainError(error));
    } finally {
      this.#polling = false;
      set(this.#grid, { "data-stale": this.#complaint.textContent !== "" });
    }
  }

  #show({ now, tables, jackpot }: Lobby): void {
    setClock(now);
    this.#session.noteJackpot(jackpot);
    this.#jackpot.hidden = !jackpot;
    if (tables.map((table) => table.id).join() !== [...this.#tiles.keys()].join()) {
      this.#tiles.clear();
      for (const listing of tables) {
        const game = games[listing.game];
        if (game) this.#tiles.set(listing.id, new Tile(listing, game, this.#session));
      }
      fill(this.#grid, ...[...this.#tiles.values()].map((tile) => tile.element));
    }
    for (const listing of tables) this.#tiles.get(listing.id)?.show(listing);
  }
}

customElements.define("lobby-page", LobbyPage);
