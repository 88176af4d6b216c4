import "./console.css";
import { titleOf } from "../games/games.ts";
import { Chat } from "../kit/chat.ts";
import { DisposableElement } from "../kit/disposable.ts";
import { div, html, setText, span } from "../kit/dom.ts";
import { icon } from "../kit/icons.ts";
import { closePanel } from "../kit/panel.ts";
import { render } from "../kit/router.ts";
import { playSound } from "../kit/sound.ts";
import { stayAwake } from "../kit/wake.ts";
import { words } from "../locales/words.ts";
import { newCorrection } from "../model/floor.ts";
import { Signal } from "../model/signal.ts";
import type { TableModel } from "../model/table.ts";
import { explain, localProblem } from "../net/api.ts";
import type { Session } from "../net/session.ts";
import { TableClient, type TableListener } from "../net/table-client.ts";
import type { Listing, Me, Message, Problem, Table } from "../wire.ts";
import { staffBar } from "./bar.ts";
import { Cameras } from "./cameras.ts";
import type { Action, Desk, StaffMove } from "./desk.ts";
import { desks } from "./desks.ts";
import { ignoreHeldEnter, ignoreTapsOnWhatMoved } from "./echoes.ts";
import { Entry } from "./entry.ts";
import { canSupervise, floorActions, floorForms, lastRound, mayDeal, reasonOfCall, stepFor } from "./floor.ts";
import { text } from "./locales/text.ts";
import { Prompter } from "./prompter.ts";
import { askQuestion } from "./question.ts";
import { repeatsUnanswered } from "./repeats.ts";
import { openSupervision } from "./supervision.ts";
import { Winners } from "./winners.ts";

const hasOverdue = (model: TableModel | undefined): boolean =>
  model?.unanswered.some((command) => command.isOverdue) ?? false;

/**
 * The page at which a dealer or a supervisor runs a table. All of its state comes from the server, so a reload loses
 * nothing.
 */
export class ConsolePage extends DisposableElement implements TableListener {
  readonly #me: Me;
  /** Undefined for a game that cannot have a human dealer. */
  readonly #desk: Desk | undefined;
  readonly #client: TableClient;
  readonly #chat: Chat;
  readonly #entry: Entry;
  readonly #prompter: Prompter;
  readonly #winners: Winners;
  readonly #cameras: Cameras;
  readonly #title = html("h1");
  readonly #round = span("");
  readonly #players = span("");
  /** The latest table, which open forms and questions watch. It is undefined until the first message has arrived. */
  #latest: Signal<Table> | undefined;
  /** An action that waits for a card to be entered, such as a discard. */
  #pending: Action | undefined;
  /** Why the dealer has called a supervisor. */
  #callReason = "";
  /** Tells of a correction or a void of a paid round, until the next round starts. */
  #correction = "";

  constructor(session: Session, me: Me, listing: Listing) {
    super();
    this.#me = me;
    this.#desk = desks[listing.game]?.();
    this.#client = new TableClient(listing.id, session, this, this.removed);
    this.#chat = new Chat(listing.id, session);
    this.#winners = new Winners(canSupervise(me));
    this.#cameras = new Cameras(listing.id, session, this.removed);
    ignoreHeldEnter(this.removed);
    ignoreTapsOnWhatMoved(this.removed);
    const doubleReadTime = (): number => {
      if (!this.#table || !this.#desk) return 0;
      return 1000 * this.#desk.doubleReadSeconds(this.#table);
    };
    this.#entry = new Entry(
      this.#desk?.pad ?? [],
      {
        entered: (entry) => this.#enter(entry),
        typedIntoChat: () => this.#prompter.refuse(text().strayed),
        doubleReadTime,
      },
      this.removed,
    );
    this.#prompter = new Prompter(
      this.#entry.display,
      { send: (move) => void this.#perform(move), act: (action, byButton) => this.#act(action, byButton) },
      this.removed,
    );
    const { element, primaryButton, actions } = this.#prompter;
    const main = html(
      "main",
      {},
      element,
      this.#desk?.board,
      div("hand-tools", this.#entry.pad.element, primaryButton),
      actions,
    );
    // A tapped button does not take the focus. If it did, the space bar would press it again.
    this.addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    });
    this.#chat.dock.addEventListener("submit", () => document.querySelector<HTMLElement>(":focus")?.blur());
    this.append(this.#bar(), main, div("console-side", this.#cameras.element, this.#winners.element, this.#chat.dock));
    this.#client.subscription.state.watch((state) => this.#showConnection(state === "online"), this.removed);
    // An open form closes with the console. Without updates, it could not notice that its round is over.
    this.removed.addEventListener("abort", () => {
      if (document.querySelector("dialog[open] .subject")) closePanel();
    });
    this.#showTitle(listing);
  }

  #showTitle(listing: Listing): void {
    setText(this.#title, titleOf(listing));
    document.title = `${titleOf(listing)} · Sabot`;
  }

  connectedCallback(): void {
    stayAwake(this.removed);
  }

  /** The console has no animations. */
  async play(): Promise<void> {}

  render(model: TableModel, before: TableModel | undefined): void {
    const { table, video } = model;
    this.#showTitle(table);
    setText(this.#players, words().players(table.players));
    if (table !== before?.table) this.#showTable(table);
    if (video && video !== before?.video) this.#cameras.show(video, this.#desk?.hasSqueezeCamera(table) ?? false);
    if (hasOverdue(model) && !hasOverdue(before)) this.#prompter.refuse(text().overdue);
  }

  onChat(message: Message): void {
    this.#chat.receive(message);
  }

  #showTable(table: Table): void {
    this.#announceFloorChanges(table, this.#table);
    if (table.dealer !== this.#table?.dealer) this.#cameras.forgetComplaints();
    if (this.#latest) this.#latest.value = table;
    else this.#latest = new Signal(table);
    setText(this.#round, `#${table.round}`);
    this.#desk?.show(table);
    this.#prompter.countdown.run(table.closes_at, this.#desk?.bettingSeconds(table) ?? 0);
    if (this.#desk) void this.#winners.show(lastRound(table, this.#desk.inPlay(table)), table.floor.corrected?.at);
    this.#draw();
  }

  get #table(): Table | undefined {
    return this.#latest?.value;
  }

  get #refusals(): Record<string, string> {
    return { ...text().refusals, ...this.#desk?.refusals };
  }

  /** Notes a new correction, and alerts a supervisor when the dealer calls one. */
  #announceFloorChanges(table: Table, before: Table | undefined): void {
    const corrected = newCorrection(table, before);
    if (table.round !== before?.round) this.#correction = "";
    if (corrected)
      this.#correction = (corrected.void ? text().voided : text().corrected)(corrected.round, corrected.reason);
    if (!table.floor.held || before?.floor.held || !canSupervise(this.#me)) return;
    if (before) playSound("bonus");
    this.#callReason = "";
    void reasonOfCall(table.id).then((reason) => {
      this.#callReason = reason;
      this.#draw();
    });
  }

  #bar(): HTMLElement {
    const back = html("a", { class: "icon-button", href: "/staff", "aria-label": text().tables }, icon("back"));
    const title = div("console-title", this.#title, html("small", {}, this.#round, " · ", this.#players));
    const supervise = (): void => {
      const table = this.#latest;
      if (!table) return;
      const forms = [...(this.#desk?.forms(table.value) ?? []), ...floorForms(table.value)];
      openSupervision(forms, {
        table,
        send: (move) => this.#send(move),
        refusals: this.#refusals,
        refuse: (sentence) => this.#prompter.refuse(sentence),
      });
    };
    const tools = html(
      "button",
      { type: "button", class: "button", onclick: supervise },
      icon("shield"),
      span("", text().supervision.title),
    );
    return staffBar(this.#me, back, title, canSupervise(this.#me) && tools);
  }

  #draw(): void {
    const me = this.#me;
    const table = this.#table;
    const desk = this.#desk;
    if (!table) return;
    const gameActions = desk && !table.automatic ? desk.actions(table) : [];
    const own = gameActions.map((action) => ({ ...action, allowed: action.allowed && mayDeal(me, table) }));
    const awaited = this.#pending?.needsEntry;
    const isOver = awaited !== undefined && !awaited.subject.isCurrent(table);
    const isStillAllowed = own.some(({ name, allowed }) => allowed && name === this.#pending?.name);
    if (isOver || !isStillAllowed) this.#pending = undefined;
    const step =
      awaited && this.#pending
        ? { prompt: awaited.text, hint: `${awaited.subject.name}. ${text().steps.cancelHint}`, expectsEntry: true }
        : stepFor(me, table, desk?.step(table), this.#callReason);
    const floor = desk && !table.automatic ? floorActions(me, table, desk) : [];
    this.#prompter.show(step, [...own, ...floor]);
    const isPausing = table.floor.paused && desk?.inPlay(table);
    this.#prompter.notify(isPausing ? text().pausing(table.floor.pause_reason ?? "") : this.#correction);
    this.#entry.pad.show(Boolean(step.expectsEntry));
    if (isOver) this.#prompter.refuse(text().subjects.over(awaited.subject.name));
  }

  #act(action: Action, byButton: boolean): void {
    const send = (move: StaffMove): void => void this.#perform(move);
    if (action.needsEntry) {
      this.#pending = this.#pending ? undefined : action;
      this.#draw();
    } else if (action.question && this.#latest) {
      askQuestion(action, action.question, { table: this.#latest, send, byButton });
    } else {
      send(action.move);
    }
  }

  /**
   * Sends an entered card or throw. One that comes at the wrong time is sent too, so that the dealer hears the server's
   * reason for refusing it.
   */
  #enter(entry: string): void {
    const move = this.#table && this.#desk?.read(entry, this.#table);
    if (!move) this.#prompter.refuse(this.#refusals.unreadable ?? "");
    else if (this.#pending) void this.#perform({ card: move.card, code: move.code, ...this.#pending.move });
    else void this.#perform(move);
  }

  async #send(move: StaffMove): Promise<Problem | undefined> {
    if (repeatsUnanswered(move, this.#client.model?.unanswered ?? [])) return localProblem("repeats_unanswered");
    const answer = this.#client.send(move);
    this.#prompter.awaitAnswer(move, answer);
    return answer;
  }

  async #perform(move: StaffMove): Promise<void> {
    const problem = await this.#send(move);
    if (problem?.status === 401) return render();
    this.#prompter.refuse(problem ? explain(problem, this.#refusals) : "");
    if (problem) return;
    playSound("tick");
    if (move.type === this.#pending?.move.type) this.#pending = undefined;
    this.#draw();
  }

  #showConnection(isOnline: boolean): void {
    if (isOnline) {
      void this.#chat.catchUp();
      this.#prompter.refuse("");
    } else if (this.#table) {
      this.#prompter.refuse(words().refusals.offline);
    }
  }
}

customElements.define("console-page", ConsolePage);
