import "./lobby.css";
import type { Game } from "../games/game.ts";
import { games, titleOf } from "../games/games.ts";
import { DisposableElement } from "../kit/disposable.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { JackpotMeters } from "../kit/jackpot.ts";
import { moneyRange } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { secondsUntil, setClock } from "../model/clock.ts";
import { dealerLabel, isStaffed, lobbyHaltLabel } from "../model/floor.ts";
import { explainError, get, tablePath } from "../net/api.ts";
import { currentPass } from "../net/pass.ts";
import type { Session } from "../net/session.ts";
import type { Listing, Lobby } from "../wire.ts";
import { accountTools, balanceMeter, legalNotice, lobbyLink, tableFacts, toolbar } from "./frame.ts";
import { playtime } from "./playtime.ts";

const pollInterval = 1000;

/** One table in the lobby. It is updated in place, so that its link keeps the keyboard focus. */
class Tile {
  readonly element: HTMLElement;
  readonly #game: Game;
  readonly #phase = span("tile-phase");
  readonly #dealer = html("bdi");
  readonly #players = span("");
  readonly #summary = div("tile-glance");
  readonly #drawSummary: (listing: Listing) => Element;
  #listing: Listing;

  constructor(listing: Listing, game: Game, session: Session) {
    this.#drawSummary = (shown) => setChildren(this.#summary, game.lobbySummary(shown, session.jackpot));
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
        setAttributes(game.emblem(listing), { "aria-hidden": "true" }),
      ),
      this.#drawSummary(listing),
      div("tile-foot", facts, enter),
    );
  }

  show(listing: Listing = this.#listing): void {
    if (JSON.stringify(listing.glance) !== JSON.stringify(this.#listing.glance)) this.#drawSummary(listing);
    this.#listing = listing;
    const countdown = listing.closes_at ? ` · ${secondsUntil(listing.closes_at)}` : "";
    const stop = lobbyHaltLabel(listing);
    const phase = isStaffed(listing) ? this.#game.phaseName(listing.phase) : words().floor.closed;
    setAttributes(this.#phase, { "data-phase": !stop && listing.phase });
    setText(this.#phase, stop || phase + countdown);
    setText(this.#dealer, dealerLabel(listing));
    setText(this.#players, words().players(listing.players));
  }
}

export class LobbyPage extends DisposableElement {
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
    const balance = session.playerId !== 0 && balanceMeter(session, this.removed);
    const lead = html("p", { class: "lead" }, session.playerId ? words().lobbyLead : words().noAccount);
    setChildren(
      this,
      html(
        "header",
        { class: "top-bar" },
        currentPass()?.lobby_url && lobbyLink(),
        brand,
        balance && playtime(session, this.removed),
        balance,
        toolbar(accountTools(session)),
      ),
      html("main", {}, html("h1", {}, words().lobbyTitle), lead, this.#complaint, this.#jackpot, this.#grid),
      html("footer", {}, legalNotice(session)),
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
      // The balance is refreshed too, because a bet that the player left on a table can be paid while they are in the
      // lobby.
      const [lobby] = await Promise.all([get<Lobby>("/tables"), this.#session.refresh()]);
      this.#show(lobby);
      setText(this.#complaint, "");
    } catch (error) {
      setText(this.#complaint, explainError(error));
    } finally {
      this.#polling = false;
      setAttributes(this.#grid, { "data-stale": this.#complaint.textContent !== "" });
    }
  }

  #show({ now, tables, jackpot }: Lobby): void {
    setClock(now);
    this.#session.updateJackpot(jackpot);
    this.#jackpot.hidden = !jackpot;
    const listedIds = tables.map((table) => table.id).join();
    const shownIds = [...this.#tiles.keys()].join();
    if (listedIds !== shownIds) {
      this.#tiles.clear();
      for (const listing of tables) {
        const game = games[listing.game];
        if (game) this.#tiles.set(listing.id, new Tile(listing, game, this.#session));
      }
      setChildren(this.#grid, ...[...this.#tiles.values()].map((tile) => tile.element));
    }
    for (const listing of tables) this.#tiles.get(listing.id)?.show(listing);
  }
}

customElements.define("lobby-page", LobbyPage);
