import "./console.css";
import { desks } from "../games/desks.ts";
import { bubble } from "../kit/bubble.ts";
import { div, html, set, span, write } from "../kit/dom.ts";
import { icon } from "../kit/icons.ts";
import { Part } from "../kit/signal.ts";
import { play } from "../kit/sound.ts";
import { words } from "../locales/words.ts";
import { explain } from "../shell/api.ts";
import { Chat } from "../shell/chat.ts";
import { newCorrection } from "../shell/floor.ts";
import { titleOf } from "../shell/frame.ts";
import { render } from "../shell/router.ts";
import { type Audience, Seat } from "../shell/seat.ts";
import type { Session } from "../shell/session.ts";
import { stayAwake } from "../shell/wake.ts";
import type { Listing, Me, Remark, Table, Video } from "../wire.ts";
import { staffBar, supervises } from "./bar.ts";
import { Camera } from "./camera.ts";
import type { Action, Desk, Order } from "./desk.ts";
import { Entry } from "./entry.ts";
import { floorActions, floorForms, lastRound, mayDeal, reasonOfCall, stepFor } from "./floor.ts";
import { text } from "./locales/text.ts";
import { Prompter } from "./prompter.ts";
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
  #table: Table | undefined;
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
    const doubleReadTime = (): number => 1000 * ((this.#table && this.#desk?.doubleReadSeconds(this.#table)) ?? 0);
    this.#entry = new Entry(
      this.#desk?.pad ?? [],
      { entered: (entry) => this.#enter(entry), strayed: () => this.#prompter.refuse(text().strayed), doubleReadTime },
      this.gone,
    );
    this.#prompter = new Prompter(
      this.#entry.echo,
      (order) => void this.#do(order),
      (action) => this.#await(action),
      this.gone,
    );
    const { element, go, actions } = this.#prompter;
    const main = html("main", {}, element, this.#desk?.board, div("hand-tools", this.#entry.pad, go), actions);
    // A tap leaves the focus where it is, so that the space bar does not press the same button again.
    this.addEventListener(
      "mousedown",
      (event) => event.target instanceof Element && event.target.closest("button") && event.preventDefault(),
    );
    this.#chat.dock.addEventListener("submit", () => document.querySelector<HTMLElement>(":focus")?.blur());
    this.append(this.#bar(listing), main, div("console-side", this.#studio, this.#winners.element, this.#chat.dock));
    this.#seat.connection.state.watch((state) => this.#showConnection(state === "online"), this.gone);
    document.title = `${titleOf(listing)} · Sabot`;
  }

  connectedCallback(): void {
    stayAwake(this.gone);
  }

  async show(table: Table): Promise<void> {
    this.#noteFloor(table, this.#table);
    this.#table = table;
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
      if (!this.#table) return;
      const forms = [...(this.#desk?.forms(this.#table) ?? []), ...floorForms(this.#table)];
      openSupervision(forms, { table: listing.id, send: (order) => this.#seat.send(order), refusals: this.#refusals });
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
    if (!own.some(({ name, allowed }) => allowed && name === this.#pending?.name)) this.#pending = undefined;
    const asked = this.#pending?.needsEntry;
    const step = asked
      ? { say: asked, hint: text().steps.cancelHint, enters: true }
      : stepFor(me, table, desk?.step(table), this.#calledFor);
    this.#prompter.show(step, [...own, ...floorActions(me, table, desk?.inPlay(table) ?? false)]);
    set(this.#entry.pad, { hidden: !step.enters });
  }

  #await(action: Action): void {
    this.#pending = this.#pending ? undefined : action;
    this.#draw();
  }

  /** The server judges every entry, also one that comes at the wrong time, so that the dealer hears why it is refused. */
  #enter(entry: string): void {
    const order = this.#table && this.#desk?.read(entry, this.#table);
    if (!order) this.#prompter.refuse(this.#refusals.unreadable ?? "");
    else if (this.#pending) void this.#do({ card: order.card, code: order.code, ...this.#pending.order });
    else void this.#do(order);
  }

  async #do(order: Order): Promise<void> {
    const problem = await this.#seat.send(order);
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
