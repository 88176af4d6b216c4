// What a page with tables says about its link to the server.

import "./connection.css";
import { html, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { words } from "../locales/words.ts";
import { explain } from "../net/api.ts";
import type { Session } from "../net/session.ts";
import type { Subscription } from "../net/stream.ts";
import { restrictionMessage } from "./playtime.ts";

export function connectionSign(subscription: Subscription, until: AbortSignal): HTMLElement {
  const sign = html("span", { class: "connection", role: "status" });
  subscription.state.watch((state) => {
    const text = words().connection[state];
    setAttributes(sign, { "data-state": state, title: text });
    setChildren(sign, span("connection-text", text));
  }, until);
  return sign;
}

/** Returns a banner that says why the player cannot bet at all. `offlineNote` is what a lost link means for them. */
export function banner(
  session: Session,
  subscription: Subscription,
  offlineNote: string,
  until: AbortSignal,
): HTMLElement {
  const element = html("p", { class: "banner", hidden: true });
  const reason = (): string => {
    if (subscription.isWithdrawn) return "";
    if (subscription.state.value !== "offline")
      return session.playerId ? restrictionMessage(session) : words().noAccount;
    return subscription.refusal ? explain(subscription.refusal) : `${offlineNote} ${words().connection.offline}`;
  };
  const draw = (): void => {
    setAttributes(element, { hidden: !reason() });
    setText(element, reason());
  };
  subscription.state.watch(draw, until);
  session.protection.watch(draw, until);
  return element;
}
