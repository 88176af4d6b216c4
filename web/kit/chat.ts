import "./chat.css";
import { clockTime } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { Signal } from "../model/signal.ts";
import { explainError, get, newId, request, tablePath } from "../net/api.ts";
import type { Session } from "../net/session.ts";
import type { Chat as Latest, Message, Remark } from "../wire.ts";
import { div, html, setChildren, span } from "./dom.ts";
import { form } from "./form.ts";
import { icon } from "./icons.ts";
import { openPanel } from "./panel.ts";
import { playSound } from "./sound.ts";
import { playerTag } from "./tag.ts";

const maxMessages = 100;
/** The server lists this many of a table's latest messages. */
const messagesListed = 50;

/** A table's chat. It is docked beside the table where there is room, and opens as a panel where there is not. */
export class Chat {
  readonly dock = html("aside", { class: "chat-dock", "aria-label": words().chat });
  readonly unread = new Signal(false);
  readonly #path: string;
  readonly #session: Session;
  readonly #log = html("div", { class: "chat-log", role: "log", tabindex: 0, "aria-label": words().chat });
  readonly #content: HTMLElement;
  readonly #shown = new Map<number, HTMLElement>();
  #hasCaughtUp = false;

  constructor(table: string, session: Session) {
    this.#path = `${tablePath(table)}/chat`;
    this.#session = session;
    this.#log.dataset.empty = words().chatEmpty;
    this.#content = div("chat", this.#log, session.site.you && this.#messageForm());
    setChildren(this.dock, html("h2", {}, words().chat), this.#content);
  }

  open(): void {
    const closed = openPanel(words().chat, this.#content);
    closed.addEventListener("abort", () => this.dock.append(this.#content));
    this.unread.value = false;
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** Takes a chat message, or the news that one was deleted. */
  receive({ chat, retracted }: Message): void {
    if (retracted) this.#remove(retracted);
    if (chat) this.#addNew([chat]);
  }

  /** Fetches the messages from before the player arrived, or from while they were disconnected. */
  async catchUp(): Promise<void> {
    const knownBefore = [...this.#shown.keys()];
    try {
      const { remarks } = await get<Latest>(this.#path);
      // A known message that should be in this list, and is not, was deleted meanwhile.
      const oldest = remarks.length < messagesListed ? 0 : (remarks[0]?.id ?? 0);
      for (const id of knownBefore) {
        if (id > oldest && !remarks.some((remark) => remark.id === id)) this.#remove(id);
      }
      if (this.#hasCaughtUp) this.#addNew(remarks);
      else for (const remark of remarks) this.#add(remark);
      this.#hasCaughtUp = true;
      this.#log.dataset.empty = words().chatEmpty;
    } catch (error) {
      this.#log.dataset.empty = explainError(error);
    }
  }

  /** Adds messages, and signals those that are new and from others. */
  #addNew(remarks: Remark[]): void {
    const isNews = remarks.some((remark) => !this.#shown.has(remark.id) && !this.#isOwn(remark));
    for (const remark of remarks) this.#add(remark);
    if (!isNews) return;
    playSound("message");
    const isLogHidden = this.#log.clientHeight === 0;
    if (isLogHidden) this.unread.value = true;
  }

  #remove(id: number): void {
    this.#shown.get(id)?.remove();
    this.#shown.delete(id);
  }

  #messageForm(): HTMLElement {
    const attributes = { class: "field", maxlength: 200, dir: "auto", autocomplete: "off", enterkeyhint: "send" };
    const field = html("input", { ...attributes, placeholder: words().message, "aria-label": words().message });
    const send = html("button", { class: "button primary", "aria-label": words().send }, icon("send"));
    // A message keeps its idempotency key until it is confirmed, so a retry after a lost answer cannot post it twice.
    let unconfirmed: { id: string; text: string } | undefined;
    const post = async (): Promise<void> => {
      const text = field.value;
      if (!text.trim()) return;
      if (unconfirmed?.text !== text) unconfirmed = { id: newId(), text };
      this.#add(await request<Remark>("POST", this.#path, unconfirmed));
      unconfirmed = undefined;
      // The text leaves the field only after the server has accepted it. Anything that was typed meanwhile stays.
      field.value = field.value.replace(text, "");
    };
    return form("chat-form", post, div("row", field, send));
  }

  #isOwn(remark: Remark): boolean {
    const { you } = this.#session.site;
    return remark.role === you?.role && remark.sender === you.id;
  }

  #add(remark: Remark): void {
    if (this.#shown.has(remark.id)) return;
    const log = this.#log;
    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const line = this.#line(remark);
    // Messages can arrive out of order, so this one goes before the first with a higher id.
    const later = Math.min(...[...this.#shown.keys()].filter((id) => id > remark.id));
    log.insertBefore(line, this.#shown.get(later) ?? null);
    this.#shown.set(remark.id, line);
    if (this.#shown.size > maxMessages) this.#remove(Math.min(...this.#shown.keys()));
    if (atEnd || this.#isOwn(remark)) log.scrollTop = log.scrollHeight;
  }

  /** Each line starts with a staff badge or a player's tag, which no nickname can imitate. */
  #line(remark: Remark): HTMLElement {
    const badge =
      remark.role === "player"
        ? playerTag(remark.tag)
        : span("chat-badge", remark.role === "dealer" ? words().dealer : words().supervisor);
    const head = div("chat-head", badge, html("bdi", {}, remark.name), html("time", {}, clockTime(remark.at)));
    return html(
      "div",
      { class: "remark", "data-own": this.#isOwn(remark) },
      head,
      html("div", { dir: "auto" }, remark.text),
    );
  }
}
