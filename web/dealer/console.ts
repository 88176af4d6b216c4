import "./console.css";
import { titleOf } from "../games/games.ts";
import { bubble } from "../kit/bubble.ts";
import { Chat } from "../kit/chat.ts";
import { div, html, span, write } from "../kit/dom.ts";
import { icon } from "../kit/icons.ts";
import { closePanel } from "../kit/panel.ts";
import { Part } from "../kit/part.ts";
import { render } from "../kit/router.ts";
import { play } from "../kit/sound.ts";
import { stayAwake } from "../kit/wake.ts";
import { words } from "../locales/words.ts";
import { newCorrection } from "../model/floor.ts";
import { Signal } from "../model/signal.ts";
import { explain } from "../net/api.ts";
import { type Audience, Seat } from "../net/seat.ts";
import type { Session } from "../net/session.ts";
import type { Listing, Me, Problem, Remark, Table, Video } from "../wire.ts";
import { staffBar } from "./bar.ts";
import { Camera } from "./camera.ts";
import type { Action, Desk, Order } from "./desk.ts";
import { desks } from "./desks.ts";
import { ignoreHeldEnter, ignoreTapsOnWhatMoved } from "./echoes.ts";
import { Entry } from "./entry.ts";
import { floorActions, floorForms, lastRound, mayDeal, reasonOfCall, stepFor, supervises } from "./floor.ts";
import { text } from "./locales/text.ts";
import { Prompter } from "./prompter.ts";
import { ask } from "./question.ts";
import { openSupervision } from "./supervision.ts";
import { Winners } from "./winners.ts";

/** A table as its dealer or a supervisor sees it. All that it shows comes from the server, so a reload loses nothing. */
export class ConsolePage extends Part implements Audience {
  readonly #me: Me;
  readonly #session: Session;
  /** A game at which nobody deals has none. */
  readonly #desk: Desk | undefined;
  readonly #seat: Seat;
  readonly #chat: Chat;
  readonly #entry: Entry;
  readonly #prompter: Prompter;
  readonly #winners: Winners;
  readonly #cameras = new Map<"main" | "squeeze", Camera>();
  readonly #studio = div("cameras");
  readonly #round = span("");
  readonly #players = span("");
  /** The table as it is now, for the forms and questions that are open. It is missing until the stream has begun. */
  #latest: Signal<Table> | undefined;
  /** The action that waits for a card, as a discard does. */
  #pending: Action | undefined;
  /** Why the dealer has called a supervisor. */
  #calledFor = "";

  constructor(session: Session, me: Me, listing: Listing) {
    super();
    this.#me = me;
    this.#session = session;
    this.#desk = desks[listing.game]?.();
    this.#seat = new Seat(listing.id, session, this, this.gone);
    this.#chat = new Chat(listing.id, session);
    this.#winners = new Winners(supervises(me));
    ignoreHeldEnter(this.gone);
    ignoreTapsOnWhatMoved(this.gone);
    const doubleReadTime = (): number => 1000 * ((this.#table && this.#desk?.doubleReadSeconds(this.#table)) ?? 0);
    this.#entry = new Entry(
      this.#desk?.pad ?? [],
      { entered: (entry) => this.#enter(entry), strayed: () => this.#prompter.refuse(text().strayed), doubleReadTime },
      this.gone,
    );
    this.#prompter = new Prompter(
      this.#entry.display,
      { send: (order) => void this.#do(order), act: (action, byButton) => this.#act(action, byButton) },
      this.gone,
    );
    const { element, go, actions } = this.#prompter;
    const main = html("main", {}, element, this.#desk?.board, div("hand-tools", this.#entry.pad.element, go), actions);
    // A tap leaves the focus where it is, so that the space bar does not press the same button again.
    this.addEventListener(
      "mousedown",
      (event) => event.target instanceof Element && event.target.closest("button") && event.preventDefault(),
    );
    this.#chat.dock.addEventListener("submit", () => document.querySelector<HTMLElement>(":focus")?.blur());
    this.append(this.#bar(listing), main, div("console-side", this.#studio, this.#winners.element, this.#chat.dock));
    this.#seat.connection.state.watch((state) => this.#showConnection(state === "online"), this.gone);
    // A form that outlived the console could no longer tell whether its round is over.
    this.gone.addEventListener("abort", () => document.querySelector("dialog[open] .subject") && closePanel());
    document.title = `${titleOf(listing)} · Sabot`;
  }

  connectedCallback(): void {
    stayAwake(this.gone);
  }

  async show(table: Table): Promise<void> {
    this.#noteFloor(table, this.#table);
    if (this.#latest) this.#latest.value = table;
    else this.#latest = new Signal(table);
    write(this.#round, `#${table.round}`);
    this.#desk?.show(table);
    this.#prompter.countdown.run(table.closes_at, this.#desk?.bettingSeconds(table) ?? 0);
    if (this.#desk) void this.#winners.show(lastRound(table, this.#desk.inPlay(table)), table.floor.corrected?.at);
    this.#draw();
  }

  showVideo({ cameras }: Video): void {
    const table = this.#table;
    if (!table) return;
    for (const name of this.#desk?.hasSqueezeCamera(table) ? (["main", "squeeze"] as const) : (["main"] as const)) {
      const camera = this.#cameras.get(name) ?? new Camera(name, table.id, this.#session, this.gone);
      if (!this.#cameras.has(name)) this.#studio.append(camera.element);
      this.#cameras.set(name, camera);
      camera.show(cameras[name]);
    }
  }

  showPlayers(count: number): void {
    write(this.#players, words().players(count));
  }

  hear(remark: Remark): void {
    this.#chat.hear(remark);
  }

  retract(remark: number): void {
    this.#chat.remove(remark);
  }

  /** Staff have no bets. */
  showOwn(): void {}
  missed(): void {}

  get #table(): Table | undefined {
    return this.#latest?.value;
  }

  get #refusals(): Record<string, string> {
    return { ...text().refusals, ...this.#desk?.refusals };
  }

  #noteFloor(table: Table, before: Table | undefined): void {
    const corrected = newCorrection(table, before);
    if (corrected) bubble(this.#prompter.actions, text().corrected(corrected.round, corrected.reason), 9000);
    if (!table.floor.held || before?.floor.held || !supervises(this.#me)) return;
    if (before) play("bonus");
    this.#calledFor = "";
    void reasonOfCall(table.id).then((reason) => {
      this.#calledFor = reason;
      this.#draw();
    });
  }

  #bar(listing: Listing): HTMLElement {
    const back = html("a", { class: "icon-button", href: "/staff", "aria-label": text().tables }, icon("back"));
    const title = div(
      "console-title",
      html("h1", {}, titleOf(listing)),
      html("small", {}, this.#round, " · ", this.#players),
    );
    const supervise = (): void => {
      const table = this.#latest;
      if (!table) return;
      const forms = [...(this.#desk?.forms(table.value) ?? []), ...floorForms(table.value)];
      openSupervision(forms, { table, send: (order) => this.#send(order), refusals: this.#refusals });
    };
    const tools = html(
      "button",
      { type: "button", class: "button", onclick: supervise },
      icon("shield"),
      span("", text().supervision.title),
    );
    return staffBar(this.#me, back, title, supervises(this.#me) && tools);
  }

  #draw(): void {
    const [me, table, desk] = [this.#me, this.#table, this.#desk];
    if (!table) return;
    const own = (table.automatic ? [] : (desk?.actions(table) ?? [])).map((each) => ({
      ...each,
      allowed: each.allowed && mayDeal(me, table),
    }));
    const awaited = this.#pending?.needsEntry;
    const isOver = awaited !== undefined && !awaited.about.isCurrent(table);
    if (isOver || !own.some(({ name, allowed }) => allowed && name === this.#pending?.name)) this.#pending = undefined;
    const step =
      awaited && this.#pending
        ? { say: awaited.text, hint: `${awaited.about.name}. ${text().steps.cancelHint}`, enters: true }
        : stepFor(me, table, desk?.step(table), this.#calledFor);
    const floor = desk && !table.automatic ? floorActions(me, table, desk) : [];
    this.#prompter.show(step, [...own, ...floor]);
    this.#entry.pad.show(Boolean(step.enters));
    if (isOver) this.#prompter.refuse(text().subjects.over(awaited.about.name));
  }

  #act(action: Action, byButton: boolean): void {
    const send = (order: Order): void => void this.#do(order);
    if (action.needsEntry) {
      this.#pending = this.#pending ? undefined : action;
      this.#draw();
    } else if (action.ask && this.#latest) {
      ask(action, action.ask, { table: this.#latest, send, byButton });
    } else {
      send(action.order);
    }
  }

  /** The server judges every entry, also one that comes at the wrong time, so that the dealer hears why it is refused. */
  #enter(entry: string): void {
    const order = this.#table && this.#desk?.read(entry, this.#table);
    if (!order) this.#prompter.refuse(this.#refusals.unreadable ?? "");
    else if (this.#pending) void this.#do({ card: order.card, code: order.code, ...this.#pending.order });
    else void this.#do(order);
  }

  #send(order: Order): Promise<Problem | undefined> {
    const answer = this.#seat.send(order);
    this.#prompter.awaitAnswer(order, answer);
    return answer;
  }

  async #do(order: Order): Promise<void> {
    const problem = await this.#send(order);
    if (problem?.status === 401) return render();
    this.#prompter.refuse(problem ? explain(problem, this.#refusals) : "");
    if (problem) return;
    play("tick");
    if (order.type === this.#pending?.order.type) this.#pending = undefined;
    this.#draw();
  }

  #showConnection(isOnline: boolean): void {
    if (isOnline) void this.#chat.catchUp();
    if (isOnline || this.#table) this.#prompter.refuse(isOnline ? "" : words().refusals.offline);
  }
}

customElements.define("console-page", ConsolePage);
