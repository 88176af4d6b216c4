import "./page.css";
import { titleOf } from "../../games/games.ts";
import { Chat } from "../../kit/chat.ts";
import { DisposableElement } from "../../kit/disposable.ts";
import { type Child, div, html, section, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { iconButton } from "../../kit/icons.ts";
import { openPanel } from "../../kit/panel.ts";
import { StudioPicture } from "../../kit/picture.ts";
import { stayAwake } from "../../kit/wake.ts";
import { moneyRange } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { dealerLabel } from "../../model/floor.ts";
import { roundLabel } from "../../model/round.ts";
import type { TableModel } from "../../model/table.ts";
import type { Session } from "../../net/session.ts";
import type { Listing, Table } from "../../wire.ts";
import { setTitle } from "../brand.ts";
import { banner, connectionSign } from "../connection.ts";
import { Footer } from "../footer.ts";
import { accountTools, lobbyLink, type Tool, tableFacts, toolbar } from "../frame.ts";
import { openSwitcher } from "../lobby/switcher.ts";
import { noticeBoard } from "../notice-board.ts";
import { FairnessButton } from "../panels/fairness.ts";
import { PlayedTable } from "./played-table.ts";

/** One table on the whole screen, with the bars, meters and chat around it. */
export class TablePage extends DisposableElement {
  readonly #session: Session;
  readonly #table: PlayedTable;
  readonly #chat: Chat;
  readonly #picture: StudioPicture;
  readonly #fairness: FairnessButton | undefined;
  readonly #title = html("h1");
  readonly #limits = span("");
  readonly #round = span("round-id");
  readonly #dealer = html("bdi");
  readonly #players = span("");

  constructor(session: Session, listing: Listing) {
    super();
    const until = this.removed;
    const room = html("main", { class: "room" });
    const footer = new Footer(session, until);
    this.#session = session;
    this.#chat = new Chat(listing.id, session);
    this.#picture = new StudioPicture(room, session.site, until);
    this.#table = new PlayedTable(
      listing,
      session,
      {
        makeScreen: (game, table, host) => game.screen(table, host, this.#picture),
        showMeters: (bet, win) => footer.showMeters(bet, win),
        announce: (text) => footer.announce(text),
        balanceMeter: footer.balanceMeter,
        onRender: (model) => this.#render(model),
        onChat: (message) => this.#chat.receive(message),
      },
      until,
    );
    const { game, host, client, element, unconfirmed } = this.#table;
    this.#fairness = game.proof && new FairnessButton(game.proof, host);
    if (this.#fairness) footer.meters.append(this.#fairness.button);
    client.subscription.state.watch((state) => {
      if (state === "online") void this.#chat.catchUp();
    }, until);
    const offlineNote = listing.private ? words().offlineAlone : words().offlineNote;
    setChildren(
      room,
      element,
      this.#picture.note,
      div("room-notices", unconfirmed, noticeBoard(session.notices, until, listing.id)),
      banner(session, client.subscription, offlineNote, until),
    );
    this.append(this.#topBar(listing), room, this.#chat.dock, footer.element);
    this.#showListing(listing);
  }

  connectedCallback(): void {
    stayAwake(this.removed);
  }

  #showListing(listing: Listing): void {
    setText(this.#title, titleOf(listing));
    setText(this.#limits, moneyRange(listing.min_bet, listing.max_bet));
    setTitle(this.#session.site, titleOf(listing));
  }

  #render({ table, video }: TableModel): void {
    this.#showListing(table);
    setText(this.#round, roundLabel(table.round));
    setText(this.#dealer, dealerLabel(table));
    setText(this.#players, words().players(table.players));
    this.#fairness?.show(table);
    if (video && this.#session.site.you) this.#picture.watch(video);
  }

  #tools(listing: Listing): Tool[] {
    const { game, client } = this.#table;
    const panel = (name: string, content: (table: Table) => Child[]) => (): void => {
      if (client.model) openPanel(name, ...content(client.model.table));
    };
    const notes = (): Child[] => [
      ...words()
        .notes.filter((note) => note.always || !listing.private)
        .map(({ title, text }) => section(title, text)),
      html("small", {}, `Sabot ${this.#session.site.version ?? ""}`),
    ];
    return [
      { icon: "limits", name: words().limits, open: panel(words().limits, (table) => game.limits(table)) },
      ...accountTools(this.#session),
      { icon: "help", name: words().help, open: panel(words().help, (table) => [...game.help(table), ...notes()]) },
    ];
  }

  #topBar(listing: Listing): HTMLElement {
    const chat: Tool = { icon: "chat", name: words().chat, open: () => this.#chat.open() };
    const chatButton = iconButton(chat.icon, chat.name, chat.open, "chat-button");
    this.#chat.unread.watch((unread) =>
      setAttributes(chatButton, { "data-unread": unread, title: unread ? words().newMessages : chat.name }),
    );
    const details = div("table-details", this.#limits, this.#round);
    const facts = (): HTMLElement => tableFacts(this.#dealer.cloneNode(true), this.#players.cloneNode(true));
    return html(
      "header",
      { class: "top-bar" },
      lobbyLink(),
      div("table-title", this.#title, details),
      tableFacts(this.#dealer, this.#players, "roomy-only"),
      connectionSign(this.#table.client.subscription, this.removed),
      iconButton("tables", words().tables.switcher, () => openSwitcher(this.#session, listing), "switcher-button"),
      chatButton,
      toolbar(this.#tools(listing), [chat], facts),
    );
  }
}

customElements.define("table-page", TablePage);
