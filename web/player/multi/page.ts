import "./page.css";
import { games } from "../../games/games.ts";
import { DisposableElement } from "../../kit/disposable.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { ChipRack } from "../../kit/tray.ts";
import { stayAwake } from "../../kit/wake.ts";
import { sum } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { preferences } from "../../model/preferences.ts";
import { LobbyClient } from "../../net/lobby-client.ts";
import type { Session } from "../../net/session.ts";
import type { Listing } from "../../wire.ts";
import { setTitle } from "../brand.ts";
import { banner, connectionSign } from "../connection.ts";
import { Footer } from "../footer.ts";
import { accountTools, lobbyLink, toolbar } from "../frame.ts";
import { noticeBoard } from "../notice-board.ts";
import { type CellContext, TableCell } from "./cell.ts";
import { chooseTable, chosenTables, openTableChoice } from "./choice.ts";

/** Several tables on one screen, with one rack of chips and one set of meters. */
export class MultiPage extends DisposableElement {
  readonly #lobby: LobbyClient;
  readonly #context: CellContext;
  readonly #cells = new Map<string, TableCell>();
  readonly #grid = div("cells");
  readonly #note = html("p", { class: "cells-note" });
  readonly #tray = div("multi-tray");
  #rack = new ChipRack([1]);
  #rackValues = "";

  constructor(session: Session) {
    super();
    const until = this.removed;
    const footer = new Footer(session, until);
    this.#lobby = new LobbyClient(session.stream, until);
    this.#context = {
      session,
      footer,
      rack: () => this.#rack,
      onMeters: (hasStakedMore) => {
        if (hasStakedMore) this.#retireWins();
        this.#showMeters();
      },
      remove: (id) => chooseTable(id, false, this.#tables),
    };
    const main = html(
      "main",
      { class: "multi-room" },
      div("cells-frame", this.#note, this.#grid),
      div("", noticeBoard(session.notices, until), this.#tray),
      banner(session, this.#lobby.subscription, words().offlineNote, until),
    );
    this.append(this.#topBar(session), main, footer.element);
    setTitle(session.site, words().tables.several);
  }

  connectedCallback(): void {
    stayAwake(this.removed);
    this.#lobby.model.watch(() => this.#arrange(), this.removed);
    preferences.watch(() => this.#arrange(), this.removed);
  }

  get #tables(): Listing[] {
    return this.#lobby.model.value.tables ?? [];
  }

  #topBar(session: Session): HTMLElement {
    const labels = words().tables;
    const attributes = { type: "button", class: "button choose-tables", title: labels.choose };
    const choose = html(
      "button",
      { ...attributes, onclick: () => openTableChoice(this.#tables) },
      icon("add"),
      span("", labels.choose),
    );
    return html(
      "header",
      { class: "top-bar" },
      lobbyLink(),
      div("table-title", html("h1", {}, labels.several)),
      connectionSign(this.#lobby.subscription, this.removed),
      choose,
      toolbar(accountTools(session)),
    );
  }

  /** Adds and removes cells. The others are not moved, because a cell unsubscribes when it leaves the document. */
  #arrange(): void {
    const chosen = chosenTables(this.#tables);
    for (const [id, cell] of this.#cells) {
      // A table that is missing from the lobby for a while keeps its cell, which may have the player's stakes.
      const isDropped =
        this.#tables.some((listing) => listing.id === id) && !chosen.some((listing) => listing.id === id);
      const isUnchosen = preferences.value.multiTables?.includes(id) === false;
      if (!isDropped && !isUnchosen) continue;
      cell.remindOfBets();
      cell.remove();
      this.#cells.delete(id);
    }
    this.#offerChips(chosen);
    for (const listing of chosen.filter(({ id }) => !this.#cells.has(id))) {
      this.#cells.set(listing.id, this.#grid.appendChild(new TableCell(listing, this.#context)));
    }
    setAttributes(this.#grid, { "data-count": this.#cells.size });
    const emptyNote = this.#lobby.model.value.tables ? words().tables.noneChosen : words().loading;
    setText(this.#note, this.#cells.size > 0 ? "" : emptyNote);
    this.#showMeters();
  }

  #offerChips(tables: Listing[]): void {
    const all = tables.flatMap((listing) => games[listing.game]?.compact?.chips(listing) ?? []);
    const values = [...new Set(all)].toSorted((a, b) => a - b);
    if (values.length === 0 || values.join() === this.#rackValues) return;
    this.#rackValues = values.join();
    this.#rack = new ChipRack(values);
    setChildren(this.#tray, this.#rack.element);
  }

  /** As at a single table, the Win meter is cleared by the player's next bet. */
  #retireWins(): void {
    for (const cell of this.#cells.values()) cell.retireWin();
  }

  #showMeters(): void {
    const cells = [...this.#cells.values()];
    this.#context.footer.showMeters(sum(cells.map((cell) => cell.bet)), sum(cells.map((cell) => cell.win)));
  }
}

customElements.define("multi-page", MultiPage);
