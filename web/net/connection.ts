import { serverNow, setClock } from "../model/clock.ts";
import type { Message } from "../wire.ts";
import { apiRoot, withCallerRole } from "./api.ts";
import { currentPass } from "./pass.ts";

export type ConnectionState = "connecting" | "online" | "offline";

const pingInterval = 3000;
/** Any message proves that the socket is alive. While messages arrive, pings are sent only this often, to set the clock. */
const busyPingInterval = 15_000;
/**
 * A socket can die without a close event. One that does not answer a ping within this many milliseconds is replaced.
 */
const silenceLimit = 7000;
const longestRetry = 5000;
/** The server closes a stream with this code when its token has expired or was revoked. */
const badTokenCode = 1008;

/** The wait before another attempt. It grows with each failure, and has jitter so that players do not all return at once. */
export const retryDelay = (failures: number): number =>
  Math.min(longestRetry, 400 * 2 ** failures) * (0.5 + Math.random() / 2);

interface ConnectionListener {
  /** Gets every message but pongs. Each new socket starts with a welcome. */
  onMessage(message: Message): void;
  onLoss(): void;
}

/** A WebSocket that reconnects by itself, and keeps the page's copy of the server's clock up to date. */
export class Connection {
  /** Whether the server has welcomed the current socket. */
  isOnline = false;
  /** When the last message arrived, by the server's clock. */
  heardAt = 0;
  readonly #listener: ConnectionListener;
  readonly #closed = new AbortController();
  readonly #pings = setInterval(() => this.#pingIfDue(), pingInterval);
  #socket: WebSocket | undefined;
  #failures = 0;
  #retryTimer = 0;
  /** When the socket was opened or pinged, if it has not answered since. */
  #waitingSince: number | undefined;
  #bestRoundTrip = Number.POSITIVE_INFINITY;
  #pingedAt = 0;
  /** Whether anything but a pong has come during this ping interval. */
  #hasNews = false;

  constructor(listener: ConnectionListener) {
    this.#listener = listener;
    const { signal } = this.#closed;
    const checkNow = (): void => (this.#socket ? this.#ping() : this.#open());
    addEventListener("offline", () => this.#restart(), { signal });
    addEventListener("online", checkNow, { signal });
    document.addEventListener("visibilitychange", checkNow, { signal });
    this.#open();
  }

  get hasFailed(): boolean {
    return this.#failures > 0;
  }

  /** Drops the message unless the socket is online. */
  send(message: object): void {
    if (this.isOnline && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close(): void {
    clearInterval(this.#pings);
    this.#closed.abort();
    this.#closeSocket();
  }

  #restart(): void {
    this.#closeSocket();
    this.#retryTimer = setTimeout(() => this.#open(), retryDelay(this.#failures));
    this.#failures++;
    this.#listener.onLoss();
  }

  #closeSocket(): void {
    clearTimeout(this.#retryTimer);
    const socket = this.#socket;
    this.#socket = undefined;
    this.isOnline = false;
    socket?.close();
  }

  #open(): void {
    this.#closeSocket();
    // A launched player's token goes in the first message, because proxies log a socket's address and headers.
    const token = currentPass()?.token;
    const address = new URL(withCallerRole(`${apiRoot}/stream`), location.origin.replace(/^http/, "ws"));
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
    this.#restart();
    if (code === badTokenCode) location.reload();
  }

  #pingIfDue(): void {
    const isBusy = this.#hasNews && performance.now() - this.#pingedAt < busyPingInterval;
    this.#hasNews = false;
    if (!isBusy || this.#waitingSince !== undefined) this.#ping();
  }

  #ping(): void {
    if (!this.#socket) return;
    if (this.#waitingSince === undefined) {
      this.#waitingSince = performance.now();
      this.#pingedAt = this.#waitingSince;
      this.send({ type: "ping" });
    } else if (performance.now() - this.#waitingSince > silenceLimit) {
      this.#restart();
    }
  }

  #receive(message: Message): void {
    if (message.welcome) {
      setClock(message.welcome.now);
      this.isOnline = true;
      this.#failures = 0;
      this.#waitingSince = undefined;
      this.#bestRoundTrip = Number.POSITIVE_INFINITY;
      this.#ping();
    }
    this.heardAt = serverNow();
    this.#hasNews ||= !message.pong;
    if (message.pong) this.#receivePong(message.pong);
    else this.#listener.onMessage(message);
  }

  /** Sets the clock from a pong. A slow round trip gives an inexact time, so only those near the fastest are used. */
  #receivePong(serverTime: string): void {
    const roundTrip = performance.now() - (this.#waitingSince ?? performance.now());
    this.#waitingSince = undefined;
    this.#bestRoundTrip = Math.min(this.#bestRoundTrip, roundTrip);
    if (roundTrip <= 2 * this.#bestRoundTrip + 50) setClock(serverTime, roundTrip);
  }
}
