import { type LobbyModel, reduceLobby } from "../model/lobby.ts";
import { Signal } from "../model/signal.ts";
import type { Message } from "../wire.ts";
import type { Stream, Subscription } from "./stream.ts";

/** Keeps a model of the lobby up to date from the stream. */
export class LobbyClient {
  readonly model = new Signal<LobbyModel>({});
  readonly subscription: Subscription;

  constructor(stream: Stream, until: AbortSignal) {
    const receive = (message: Message): void => {
      const next = reduceLobby(this.model.value, message);
      if (next !== this.model.value) this.model.value = next;
    };
    this.subscription = stream.subscribe({ lobby: true }, receive, until);
  }
}
