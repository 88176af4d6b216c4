import { setClock } from "../model/clock.ts";
import { Signal } from "../model/signal.ts";
import type { Message } from "../wire.ts";
import { apiRoot, asCaller, tablePath } from "./api.ts";
import { pass } from "./pass.ts";

export type ConnectionState = "connecting" | "online" | "offline";

const pingInterval = 3000;
/** A socket can die without a word, so one that stays silent for this long after a ping is given up. */
const silenceLimit = 7000;
const longestRetry = 5000;
/** The server closes a stream with this code when its token has run out or was revoked. */
const badTokenCode = 1008;

/** A table's stream. It reconnects by itself, and keeps the server's clock. */
export class Connection {
  readonly state = new Signal<ConnectionState>("connecting");
  readonly #address: string;
  readonly #hear: (message: Message) => void;
  #socket: WebSocket | undefined;
  #failures = 0;
  #retry = 0;
  /** When the socket was opened or pinged, if it has not answered since. */
  #waitingSince: number | undefined;
  #bestRoundTrip = Number.POSITIVE_INFINITY;

  constructor(table: string, hear: (message: Message) => void, until: AbortSignal) {
    this.#address = `${location.origin.replace(/^http/, "ws")}${asCaller(`${apiRoot}${tablePath(table)}/stream`)}`;
    this.#hear = hear;
    const pings = setInterval(() => this.#ping(), pingInterval);
    const checkNow = (): void => (this.#socket ? this.#ping() : this.#open());
    addEventListener("offline", () => this.restart(), { signal: until });
    addEventListener("online", checkNow, { signal: until });
    document.addEventListener("visibilitychange", checkNow, { signal: until });
    until.addEventListener("abort", () => {
      clearInterval(pings);
      this.#drop();
    });
    this.#open();
  }

  send(message: object): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Gives the socket up and opens another, after a wait that grows and that differs from other players'. */
  restart(): void {
    this.#drop();
    this.state.value = "offline";
    const wait = Math.min(longestRetry, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
  }

  #drop(): void {
    clearTimeout(this.#retry);
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
  }

  #open(): void {
    this.#drop();
    // A launched player's token goes in the first message, because proxies log a socket's address and headers.
    const token = pass()?.token;
    const address = new URL(this.#address);
    if (token) address.searchParams.set("auth", "message");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#waitingSince = performance.now();
    if (token) socket.addEventListener("open", () => socket.send(JSON.stringify({ type: "auth", token })));
    socket.addEventListener("message", (event) => socket === this.#socket && this.#receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => socket === this.#socket && this.#closed(event.code));
  }

  /** Without a token there is nothing to reconnect with, so the page starts again and says who the visitor is now. */
  #closed(code: number): void {
    this.restart();
    if (code === badTokenCode) location.reload();
  }

  #ping(): void {
    if (!this.#socket) return;
    if (this.#waitingSince === undefined) {
      this.#waitingSince = performance.now();
      this.send({ type: "ping" });
    } else if (performance.now() - this.#waitingSince > silenceLimit) {
      this.restart();
    }
  }

  #receive(message: Message): void {
    if (message.pong) {
      this.#notePong(message.pong);
      return;
    }
    if (message.table) {
      setClock(message.table.now);
      this.#failures = 0;
      this.#waitingSince = undefined;
      this.#bestRoundTrip = Number.POSITIVE_INFINITY;
      this.#ping();
      this.state.value = "online";
    }
    this.#hear(message);
  }

  /** A slow round trip says little about the clock, so only those near the best one set it. */
  #notePong(serverTime: string): void {
    const roundTrip = performance.now() - (this.#waitingSince ?? performance.now());
    this.#waitingSince = undefined;
    this.#bestRoundTrip = Math.min(this.#bestRoundTrip, roundTrip);
    if (roundTrip <= 2 * this.#bestRoundTrip + 50) setClock(serverTime, roundTrip);
  }
}
