import "./table-page.css";
import type { Game, Screen, TableHost } from "../games/game.ts";
import { games, titleOf } from "../games/games.ts";
import { showBubble } from "../kit/bubble.ts";
import { Chat } from "../kit/chat.ts";
import { DisposableElement } from "../kit/disposable.ts";
import { type Child, div, html, section, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { iconButton } from "../kit/icons.ts";
import { openPanel } from "../kit/panel.ts";
import { StudioPicture } from "../kit/picture.ts";
import { stayAwake } from "../kit/wake.ts";
import { type Cents, cents, money, moneyRange, signedMoney } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { dealerLabel, haltMessage, newCorrection, withClosureCause } from "../model/floor.ts";
import { get, localProblem, Refused } from "../net/api.ts";
import type { ConnectionState } from "../net/connection.ts";
import type { Session } from "../net/session.ts";
import { TableClient, type TableListener } from "../net/table-client.ts";
import type { History, Listing, PlayedRound, Remark, Table, Video } from "../wire.ts";
import { accountTools, balanceMeter, legalNotice, lobbyLink, meter, type Tool, tableFacts, toolbar } from "./frame.ts";
import { FairnessButton } from "./panels/fairness.ts";
import { playtime, restrictionMessage } from "./playtime.ts";

/** Any game's screen, with the bars, meters and chat around it. */
export class TablePage extends DisposableElement implements TableListener {
  readonly #id: string;
  readonly #game: Game;
  readonly #session: Session;
  readonly #client: TableClient;
  readonly #chat: Chat;
  readonly #room = html("main", { class: "room" });
  readonly #round = span("round-id");
  readonly #dealer = html("bdi");
  readonly #players = span("");
  readonly #state = html("span", { class: "connection", role: "status" });
  readonly #banner = html("p", { class: "banner", hidden: true });
  readonly #halt = html("p", { class: "halt", role: "status", dir: "auto" });
  readonly #announcer = html("div", { class: "unseen", "aria-live": "polite" });
  readonly #bet = meter("bet", words().bet);
  readonly #win = meter("win", words().win);
  readonly #balance: HTMLElement;
  readonly #fairness: FairnessButton | undefined;
  readonly #host: TableHost;
  #table: Table | undefined;
  #screen: Screen | undefined;
  #you: unknown;

  constructor(session: Session, listing: Listing) {
    super();
    const game = games[listing.game];
    if (!game) throw new Refused(localProblem("unknown_table"));
    this.#id = listing.id;
    this.#game = game;
    this.#session = session;
    this.#client = new TableClient(listing.id, session, this, this.removed);
    this.#chat = new Chat(listing.id, session);
    this.#balance = balanceMeter(session, this.removed);
    this.#host = {
      send: async (move, answered) => withClosureCause(await this.#client.send(move, answered), this.#table),
      showMeters: (bet, win) => this.#showMeters(bet, win),
      announce: (text) => this.#announce(text),
      balanceMeter: this.#balance,
      balance: session.balance,
      jackpot: session.jackpot,
      mayHavePlayed: () => this.#mayHavePlayed(),
      picture: new StudioPicture(this.#room, session.site.ice_servers ?? [], this.removed),
    };
    this.#fairness = game.proof && new FairnessButton(game.proof, this.#host);
    this.#showMeters(0, 0);
    this.#client.connection.state.watch((state) => this.#showConnection(state), this.removed);
    session.protection.watch(() => this.#showBanner(), this.removed);
    const meters = div(
      "meters",
      this.#balance,
      this.#bet.element,
      this.#win.element,
      session.playerId !== 0 && playtime(session, this.removed),
      this.#fairness?.button,
    );
    const footer = html("footer", {}, meters, legalNotice(session), this.#announcer);
    this.append(this.#topBar(session, listing), setChildren(this.#room, this.#banner), this.#chat.dock, footer);
    document.title = `${titleOf(listing)} · Sabot`;
  }

  connectedCallback(): void {
    stayAwake(this.removed);
  }

  async show(table: Table, skipAnimation: boolean): Promise<void> {
    // The screen is built from the table's rules, so it is built again if the operator has changed them.
    const rulesChanged =
      table.rules !== this.#table?.rules && JSON.stringify(table.rules) !== JSON.stringify(this.#table?.rules);
    if (rulesChanged || !this.#screen) {
      this.#screen = this.#game.screen(table, this.#host);
      setChildren(this.#room, this.#screen, this.#host.picture.note, this.#halt, this.#banner);
    }
    this.#showFloor(table, this.#table);
    this.#table = table;
    setText(this.#round, table.round.endsWith(".0") ? "" : `#${table.round}`);
    setText(this.#dealer, dealerLabel(table));
    this.#fairness?.show(table);
    if (this.removed.aborted) return;
    await this.#screen.show(table, skipAnimation || rulesChanged);
    if (rulesChanged && this.#you) this.#screen.showOwn(this.#you, true);
  }

  showOwn(you: unknown, skipAnimation: boolean): void {
    this.#you = you;
    if (!this.removed.aborted) this.#screen?.showOwn(you, skipAnimation);
  }

  showPlayers(count: number): void {
    setText(this.#players, words().players(count));
  }

  showVideo(video: Video): void {
    if (this.#session.site.you) this.#host.picture.watch(video);
  }

  showChatMessage(remark: Remark): void {
    this.#chat.receive(remark);
  }

  removeChatMessage(remark: number): void {
    this.#chat.remove(remark);
  }

  showMissedRound(round: string): void {
    const tell = (played: PlayedRound): void => {
      if (played.bets.length === 0 || this.removed.aborted) return;
      const outcome = played.void ? words().voided : this.#game.outcome(played);
      const net = cents(played.returned) - cents(played.staked);
      showBubble(this.#balance, words().whileAway(outcome, signedMoney(net)), 7000);
    };
    // An error is ignored, because the player can still find the round in their history.
    get<PlayedRound>(`/rounds/${round}`).then(tell, () => undefined);
  }

  #showFloor(table: Table, before: Table | undefined): void {
    setText(this.#halt, haltMessage(table));
    const corrected = newCorrection(table, before);
    if (corrected) showBubble(this.#balance, words().floor.corrected(corrected.round, corrected.reason), 9000);
  }

  #topBar(session: Session, listing: Listing): HTMLElement {
    const panel = (name: string, content: (table: Table) => Child[]) => (): void => {
      if (this.#table) openPanel(name, ...content(this.#table));
    };
    const notes = (): Child[] =>
      words()
        .notes.filter((note) => note.always || !listing.private)
        .map(({ title, text }) => section(title, text));
    const tools: Tool[] = [
      { icon: "limits", name: words().limits, open: panel(words().limits, (table) => this.#game.limits(table)) },
      ...accountTools(session),
      {
        icon: "help",
        name: words().help,
        open: panel(words().help, (table) => [...this.#game.help(table), ...notes()]),
      },
    ];
    const chat: Tool = { icon: "chat", name: words().chat, open: () => this.#chat.open() };
    const chatButton = iconButton(chat.icon, chat.name, chat.open, "chat-button");
    this.#chat.unread.watch((unread) =>
      setAttributes(chatButton, { "data-unread": unread, title: unread ? words().newMessages : chat.name }),
    );
    const details = div("table-details", span("", moneyRange(listing.min_bet, listing.max_bet)), this.#round);
    return html(
      "header",
      { class: "top-bar" },
      lobbyLink(),
      div("table-title", html("h1", {}, titleOf(listing)), details),
      tableFacts(this.#dealer, this.#players, "roomy-only"),
      this.#state,
      chatButton,
      toolbar(tools, [chat], () => tableFacts(this.#dealer.cloneNode(true), this.#players.cloneNode(true))),
    );
  }

  #showConnection(state: ConnectionState): void {
    const text = words().connection[state];
    setAttributes(this.#state, { "data-state": state, title: text });
    setChildren(this.#state, span("connection-text", text));
    this.#showBanner();
    setAttributes(this.#room, { "data-offline": state === "offline" });
    if (state === "online") void this.#chat.catchUp();
  }

  async #mayHavePlayed(): Promise<boolean> {
    if (!this.#session.playerId) return false;
    const history = await get<History>("/me/history").catch(() => undefined);
    return !history || Boolean(history.next) || history.rounds.some((round) => round.table === this.#id);
  }

  #showBanner(): void {
    const offline = `${this.#table?.private ? words().offlineAlone : words().offlineNote} ${words().connection.offline}`;
    const otherwise = this.#session.playerId ? restrictionMessage(this.#session) : words().noAccount;
    const note = this.#client.connection.state.value === "offline" ? offline : otherwise;
    setAttributes(this.#banner, { hidden: !note });
    setText(this.#banner, note);
  }

  #showMeters(bet: Cents, win: Cents): void {
    setText(this.#bet.value, money(bet));
    setText(this.#win.value, money(win));
    this.#win.value.classList.toggle("good", win > 0);
  }

  /**
   * Tells screen readers. The last few announcements stay in the DOM, so that a new one does not cut off the one
   * before.
   */
  #announce(text: string): void {
    this.#announcer.append(html("p", {}, text));
    if (this.#announcer.childElementCount > 4) this.#announcer.firstElementChild?.remove();
  }
}

customElements.define("table-page", TablePage);
