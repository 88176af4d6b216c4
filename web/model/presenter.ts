import type { Message } from "../wire.ts";
import { reduce, type TableModel, withSnapshot } from "./table.ts";

/** What a presenter draws on. */
export interface TableView {
  /**
   * Plays what must be seen before the next model may be drawn, such as a card being turned. It must not give away
   * anything else of `to`. `render` can be called with the older model meanwhile.
   */
  play(from: TableModel, to: TableModel): Promise<void>;
  /** Draws a model. `isQuiet` is true if the change from `before` is old news, and should make no sound. */
  render(model: TableModel, before: TableModel | undefined, isQuiet: boolean): void;
}

interface Waiting {
  message: Message;
  onShown: () => void;
}

/**
 * Holds the model that a table's screen shows, and the queue of messages that it has not shown yet. Each message waits
 * for the animation of the one before, so nothing can give a result away while its cards are still being turned.
 */
export class Presenter {
  readonly #view: TableView;
  readonly #isHidden: () => boolean;
  readonly #queue: Waiting[] = [];
  #model: TableModel | undefined;
  #isBusy = false;

  constructor(view: TableView, isHidden: () => boolean) {
    this.#view = view;
    this.#isHidden = isHidden;
  }

  /** Undefined until the first snapshot has been shown. */
  get model(): TableModel | undefined {
    return this.#model;
  }

  /** Queues a message from the server. `onShown` is called once the screen has drawn it. */
  push(message: Message, onShown: () => void): void {
    this.#queue.push({ message, onShown });
    if (!this.#isBusy) void this.#showAll();
  }

  /** Makes a change of the page's own, such as an unanswered chip. It is drawn at once, even during an animation. */
  change(next: (model: TableModel) => TableModel): void {
    if (this.#model) this.#show(next(this.#model), false);
  }

  async #showAll(): Promise<void> {
    this.#isBusy = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      const { message, onShown } = next;
      try {
        const from = this.#model;
        if (from && message.update && !this.#isBehind(message)) await this.#view.play(from, reduce(from, message));
        // The model may have changed during the animation, so the message is applied to it again.
        this.#apply(message);
      } catch (error) {
        // A fault in one drawing must not hold back the balance, or the messages after it.
        reportError(error);
      }
      onShown();
    }
    this.#isBusy = false;
  }

  #apply(message: Message): void {
    if (message.table) this.#show(withSnapshot(this.#model, message.table), true);
    else if (this.#model) this.#show(reduce(this.#model, message), this.#isBehind(message));
  }

  #show(model: TableModel, isQuiet: boolean): void {
    const before = this.#model;
    this.#model = model;
    this.#view.render(model, before, isQuiet);
  }

  /** Whether to skip a message's animation: the tab is hidden, or a later round is waiting and may be taking bets. */
  #isBehind({ update }: Message): boolean {
    const round = update?.round ?? this.#model?.table.round;
    const isLater = ({ message }: Waiting): unknown =>
      message.table || (message.update && message.update.round !== round);
    return this.#isHidden() || this.#queue.some(isLater);
  }
}
