import { Signal } from "../model/signal.ts";
import type { Message, Problem } from "../wire.ts";
import { Connection, type ConnectionState, retryDelay } from "./connection.ts";

/** What a subscription follows. It has the fields that name it in a message to the server. */
export type Topic = { table_id: string } | { lobby: true };

/** The id of every subscribe message, by which its refusal is recognised. */
const subscribeId = "subscribe";

/**
 * The page's one WebSocket, which carries the lobby and any number of tables. It is open while anything is subscribed.
 */
export class Stream {
  readonly #subscriptions = new Set<Subscription>();
  readonly #onAccountMessage: (message: Message) => void;
  #connection: Connection | undefined;

  /** `onAccountMessage` gets what concerns the player wherever they are, such as their balance. */
  constructor(onAccountMessage: (message: Message) => void) {
    this.#onAccountMessage = onAccountMessage;
  }

  get isOnline(): boolean {
    return this.#connection?.isOnline === true;
  }

  /** When the server was last heard from, by its own clock. */
  get heardAt(): number {
    return this.#connection?.heardAt ?? 0;
  }

  /** Follows a topic until `until` is aborted. The first message is a snapshot, and so is the first after any gap. */
  subscribe(topic: Topic, onMessage: (message: Message) => void, until: AbortSignal): Subscription {
    const subscription = new Subscription(topic, (message) => this.send(message), onMessage, until);
    this.#subscriptions.add(subscription);
    until.addEventListener("abort", () => this.#unsubscribe(subscription));
    this.#connection ??= new Connection({
      onMessage: (message) => this.#receive(message),
      onLoss: () => this.#tellAll((each) => each.suspend()),
    });
    if (this.isOnline) subscription.start();
    else if (this.#connection.hasFailed) subscription.suspend();
    return subscription;
  }

  send(message: object): void {
    this.#connection?.send(message);
  }

  #unsubscribe(subscription: Subscription): void {
    this.#subscriptions.delete(subscription);
    if (this.#subscriptions.size === 0) {
      this.#connection?.close();
      this.#connection = undefined;
    } else if (![...this.#subscriptions].some((other) => other.tableId === subscription.tableId)) {
      this.send({ type: "unsubscribe", ...subscription.topic });
    }
  }

  #tellAll(tell: (subscription: Subscription) => void): void {
    for (const subscription of [...this.#subscriptions]) tell(subscription);
  }

  #receive(message: Message): void {
    if (["welcome", "balance", "protection", "resync"].includes(message.type)) this.#onAccountMessage(message);
    const { balance } = message.standing ?? {};
    const isFollowed = [...this.#subscriptions].some(
      ({ tableId, state }) => tableId === message.table_id && state.value === "online",
    );
    // The server sends this balance only inside the table's message. Without a subscriber to that table, it would be lost.
    if (balance && !isFollowed) this.#onAccountMessage({ type: "balance", balance });
    this.#tellAll((subscription) => {
      if (message.welcome) subscription.start();
      else if (subscription.tableId === message.table_id) subscription.receive(message);
    });
  }
}

/** One topic on the stream. After a gap or a refusal it subscribes again by itself, and leaves the other topics alone. */
export class Subscription {
  readonly topic: Topic;
  /** "online" while every change since the last snapshot has been passed on. */
  readonly state = new Signal<ConnectionState>("connecting");
  /** Why the server has refused the subscription, while it does. */
  refusal: Problem | undefined;
  readonly #send: (message: object) => void;
  readonly #onMessage: (message: Message) => void;
  /** The sequence number of the table's last snapshot or update. */
  #seq = 0;
  #failures = 0;
  #retryTimer = 0;

  constructor(
    topic: Topic,
    send: (message: object) => void,
    onMessage: (message: Message) => void,
    until: AbortSignal,
  ) {
    this.topic = topic;
    this.#send = send;
    this.#onMessage = onMessage;
    until.addEventListener("abort", () => clearTimeout(this.#retryTimer));
  }

  /** Undefined for the lobby, as in the lobby's messages. */
  get tableId(): string | undefined {
    return "table_id" in this.topic ? this.topic.table_id : undefined;
  }

  /** Whether the table is no longer offered to the player's operator. */
  get isWithdrawn(): boolean {
    return this.refusal?.code === "unknown_table";
  }

  start(): void {
    clearTimeout(this.#retryTimer);
    this.#send({ type: "subscribe", id: subscribeId, ...this.topic });
  }

  /** Stops passing changes on, until the next snapshot. */
  suspend(): void {
    clearTimeout(this.#retryTimer);
    this.state.value = "offline";
  }

  /** Asks for a new snapshot after a short wait. */
  resynchronise(): void {
    this.suspend();
    this.#retryTimer = setTimeout(() => this.start(), retryDelay(this.#failures));
    this.#failures++;
  }

  receive(message: Message): void {
    const { type, table, lobby, update, answer } = message;
    if (table || lobby) {
      this.#startFrom(message);
    } else if (type === "resync" || answer?.id === subscribeId) {
      this.refusal = answer?.problem;
      this.resynchronise();
    } else if (this.state.value !== "online") {
      // An answer that is dropped here comes again, because its command is sent again after the next snapshot.
    } else if (update && update.after > this.#seq) {
      this.resynchronise();
    } else {
      if (update) this.#seq = update.seq;
      // The retry delay is reset here and not at a snapshot, because a failing table can send one and then drop its readers.
      if (update || answer?.standing) this.#failures = 0;
      this.#onMessage(message);
    }
  }

  #startFrom(snapshot: Message): void {
    clearTimeout(this.#retryTimer);
    this.#seq = snapshot.table?.seq ?? 0;
    this.refusal = undefined;
    this.#onMessage(snapshot);
    this.state.value = "online";
  }
}
