import { setClock } from "../model/clock.ts";
import { Signal } from "../model/signal.ts";
import type { Message } from "../wire.ts";
import { apiRoot, tablePath, withCallerRole } from "./api.ts";
import { currentPass } from "./pass.ts";

export type ConnectionState = "connecting" | "online" | "offline";

const pingInterval = 3000;
/**
 * A socket can die without a close event. One that does not answer a ping within this many milliseconds is replaced.
 */
const silenceLimit = 7000;
const longestRetry = 5000;
/** The server closes a stream with this code when its token has expired or was revoked. */
const badTokenCode = 1008;

/** A table's WebSocket. It reconnects by itself, and keeps the page's copy of the server's clock up to date. */
export class Connection {
  readonly state = new Signal<ConnectionState>("connecting");
  readonly #address: string;
  readonly #onMessage: (message: Message) => void;
  #socket: WebSocket | undefined;
  #failures = 0;
  #retryTimer = 0;
  /** When the socket was opened or pinged, if it has not answered since. */
  #waitingSince: number | undefined;
  #bestRoundTrip = Number.POSITIVE_INFINITY;

  constructor(table: string, onMessage: (message: Message) => void, until: AbortSignal) {
    const origin = location.origin.replace(/^http/, "ws");
    this.#address = origin + withCallerRole(`${apiRoot}${tablePath(table)}/stream`);
    this.#onMessage = onMessage;
    const pings = setInterval(() => this.#ping(), pingInterval);
    const checkNow = (): void => (this.#socket ? this.#ping() : this.#open());
    addEventListener("offline", () => this.restart(), { signal: until });
    addEventListener("online", checkNow, { signal: until });
    document.addEventListener("visibilitychange", checkNow, { signal: until });
    until.addEventListener("abort", () => {
      clearInterval(pings);
      this.#closeSocket();
    });
    this.#open();
  }

  send(message: object): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * Closes the socket and opens another. The wait grows with each failure, and has jitter so that players do not all
   * return at once.
   */
  restart(): void {
    this.#closeSocket();
    this.state.value = "offline";
    const backoff = Math.min(longestRetry, 400 * 2 ** this.#failures);
    const wait = backoff * (0.5 + Math.random() / 2);
    this.#failures++;
    this.#retryTimer = setTimeout(() => this.#open(), wait);
  }

  #closeSocket(): void {
    clearTimeout(this.#retryTimer);
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
  }

  #open(): void {
    this.#closeSocket();
    // A launched player's token goes in the first message, because proxies log a socket's address and headers.
    const token = currentPass()?.token;
    const address = new URL(this.#address);
    if (token) address.searchParams.set("auth", "message");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#waitingSince = performance.now();
    if (token) socket.addEventListener("open", () => socket.send(JSON.stringify({ type: "auth", token })));
    // A socket that has been replaced can still fire events.
    socket.addEventListener("message", (event) => {
      if (socket === this.#socket) this.#receive(JSON.parse(event.data));
    });
    socket.addEventListener("close", (event) => {
      if (socket === this.#socket) this.#onClose(event.code);
    });
  }

  /**
   * Reconnecting with a bad token cannot work, so in that case the page reloads and asks the server who the visitor is.
   */
  #onClose(code: number): void {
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
      this.#receivePong(message.pong);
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
    this.#onMessage(message);
  }

  /** Sets the clock from a pong. A slow round trip gives an inexact time, so only those near the fastest are used. */
  #receivePong(serverTime: string): void {
    const roundTrip = performance.now() - (this.#waitingSince ?? performance.now());
    this.#waitingSince = undefined;
    this.#bestRoundTrip = Math.min(this.#bestRoundTrip, roundTrip);
    if (roundTrip <= 2 * this.#bestRoundTrip + 50) setClock(serverTime, roundTrip);
  }
}
