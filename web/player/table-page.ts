import "./table-page.css";
import type { Game, Place, Screen } from "../games/game.ts";
import { games, titleOf } from "../games/games.ts";
import { bubble } from "../kit/bubble.ts";
import { Chat } from "../kit/chat.ts";
import { type Child, div, fill, html, section, set, span, write } from "../kit/dom.ts";
import { iconButton } from "../kit/icons.ts";
import { openPanel } from "../kit/panel.ts";
import { Part } from "../kit/part.ts";
import { Picture } from "../kit/picture.ts";
import { stayAwake } from "../kit/wake.ts";
import { type Cents, cents, money, moneyRange, signedMoney } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { dealerOf, haltOf, newCorrection, withCause } from "../model/floor.ts";
import { get, localProblem, Refused } from "../net/api.ts";
import type { ConnectionState } from "../net/connection.ts";
import { type Audience, Seat } from "../net/seat.ts";
import type { Session } from "../net/session.ts";
import type { History, Listing, PlayedRound, Remark, Table, Video } from "../wire.ts";
import { accountTools, balanceMeter, lobbyLink, meter, notice, type Tool, tableFacts, toolbar } from "./frame.ts";
import { Seal } from "./panels/fairness.ts";
import { playtime, restraintOf } from "./playtime.ts";

/** Any game's screen, with the bars, meters and chat around it. */
export class TablePage extends Part implements Audience {
  readonly #id: string;
  readonly #game: Game;
  readonly #session: Session;
  readonly #seat: Seat;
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
  readonly #seal: Seal | undefined;
  readonly #place: Place;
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
    this.#seat = new Seat(listing.id, session, this, this.gone);
    this.#chat = new Chat(listing.id, session);
    this.#balance = balanceMeter(session, this.gone);
    this.#place = {
      send: async (move, answered) => withCause(await this.#seat.send(move, answered), this.#table),
      showMeters: (bet, win) => this.#showMeters(bet, win),
      announce: (text) => this.#announce(text),
      purse: this.#balance,
      balance: session.balance,
      jackpot: session.jackpot,
      mayHavePlayed: () => this.#mayHavePlayed(),
      picture: new Picture(this.#room, session.site.ice_servers ?? [], this.gone),
    };
    this.#seal = game.proof && new Seal(game.proof, this.#place);
    this.#showMeters(0, 0);
    this.#seat.connection.state.watch((state) => this.#showConnection(state), this.gone);
    session.protection.watch(() => this.#showBanner(), this.gone);
    const meters = div(
      "meters",
      this.#balance,
      this.#bet.element,
      this.#win.element,
      session.playerId !== 0 && playtime(session, this.gone),
      this.#seal?.button,
    );
    const footer = html("footer", {}, meters, notice(session), this.#announcer);
    this.append(this.#topBar(session, listing), fill(this.#room, this.#banner), this.#chat.dock, footer);
    document.title = `${titleOf(listing)} · Sabot`;
  }

  connectedCallback(): void {
    stayAwake(this.gone);
  }

  async show(table: Table, atOnce: boolean): Promise<void> {
    // The operator can change the settings, and the screen is built from them.
    const rulesChanged =
      table.rules !== this.#table?.rules && JSON.stringify(table.rules) !== JSON.stringify(this.#table?.rules);
    if (rulesChanged || !this.#screen) {
      this.#screen = this.#game.screen(table, this.#place);
      fill(this.#room, this.#screen, this.#place.picture.note, this.#halt, this.#banner);
    }
    this.#showFloor(table, this.#table);
    this.#table = table;
    write(this.#round, table.round.endsWith(".0") ? "" : `#${table.round}`);
    write(this.#dealer, dealerOf(table));
    this.#seal?.show(table);
    if (this.gone.aborted) return;
    await this.#screen.show(table, atOnce || rulesChanged);
    if (rulesChanged && this.#you) this.#screen.showOwn(this.#you, true);
  }

  showOwn(you: unknown, atOnce: boolean): void {
    this.#you = you;
    if (!this.gone.aborted) this.#screen?.showOwn(you, atOnce);
  }

  showPlayers(count: number): void {
    write(this.#players, words().players(count));
  }

  showVideo(video: Video): void {
    if (this.#session.site.you) this.#place.picture.watch(video);
  }

  hear(remark: Remark): void {
    this.#chat.hear(remark);
  }

  retract(remark: number): void {
    this.#chat.remove(remark);
  }

  missed(round: string): void {
    const tell = (played: PlayedRound): void => {
      if (played.bets.length === 0 || this.gone.aborted) return;
      const outcome = played.void ? words().voided : this.#game.outcome(played);
      bubble(
        this.#balance,
        words().whileAway(outcome, signedMoney(cents(played.returned) - cents(played.staked))),
        7000,
      );
    };
    // The history has the round in any case, so a failure here needs no word.
    get<PlayedRound>(`/rounds/${round}`).then(tell, () => undefined);
  }

  #showFloor(table: Table, before: Table | undefined): void {
    write(this.#halt, haltOf(table));
    const corrected = newCorrection(table, before);
    if (corrected) bubble(this.#balance, words().floor.corrected(corrected.round, corrected.reason), 9000);
  }

  #topBar(session: Session, listing: Listing): HTMLElement {
    const panel = (name: string, content: (table: Table) => Child[]) => (): unknown =>
      this.#table && openPanel(name, ...content(this.#table));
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
      set(chatButton, { "data-unread": unread, title: unread ? words().newMessages : chat.name }),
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
    fill(set(this.#state, { "data-state": state, title: text }), span("connection-text", text));
    this.#showBanner();
    set(this.#room, { "data-offline": state === "offline" });
    if (state === "online") void this.#chat.catchUp();
  }

  async #mayHavePlayed(): Promise<boolean> {
    if (!this.#session.playerId) return false;
    const history = await get<History>("/me/history").catch(() => undefined);
    return !history || Boolean(history.next) || history.rounds.some((round) => round.table === this.#id);
  }

  #showBanner(): void {
    const offline = `${this.#table?.private ? words().offlineAlone : words().offlineNote} ${words().connection.offline}`;
    const otherwise = this.#session.playerId ? restraintOf(this.#session) : words().noAccount;
    const note = this.#seat.connection.state.value === "offline" ? offline : otherwise;
    write(set(this.#banner, { hidden: !note }), note);
  }

  #showMeters(bet: Cents, win: Cents): void {
    write(this.#bet.value, money(bet));
    write(this.#win.value, money(win));
    this.#win.value.classList.toggle("good", win > 0);
  }

  /** Each announcement is added beside the last few, so that a quick one does not cut off the one before. */
  #announce(text: string): void {
    this.#announcer.append(html("p", {}, text));
    if (this.#announcer.childElementCount > 4) this.#announcer.firstElementChild?.remove();
  }
}

customElements.define("table-page", TablePage);
