// The time played and the net result, which are on every player's screen.

import "./playtime.css";
import { html, setText, span } from "../kit/dom.ts";
import { repeatEvery } from "../kit/timer.ts";
import { cents, dateTime, signedMoney } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { serverNow } from "../model/clock.ts";
import type { Session } from "../net/session.ts";
import { openProtection } from "./panels/protection/panel.ts";

/**
 * Returns the session's length, such as "1:05", and its net result. Stakes on the table count as lost until they are
 * settled.
 */
export function sessionSummary({ protection, balance }: Session): { time: string; net: string } {
  const { session_start: start, session_end: end = "", even_at: even } = protection.value ?? {};
  const isRunning = start !== undefined && serverNow() < Date.parse(end);
  const minutes = isRunning ? Math.max(0, Math.floor((serverNow() - Date.parse(start)) / 60_000)) : 0;
  return {
    time: `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`,
    net: signedMoney(isRunning ? balance.value - cents(even) : 0),
  };
}

export function playtime(session: Session, until: AbortSignal): HTMLElement {
  const time = span("");
  const net = html("span", { "data-meter": "net" });
  const draw = (): void => {
    const played = sessionSummary(session);
    setText(time, words().protection.hours(played.time));
    setText(net, played.net);
  };
  repeatEvery(5000, draw, until);
  session.balance.watch(draw, until);
  session.protection.watch(draw, until);
  const onclick = (): void => openProtection(session);
  return html("button", { type: "button", class: "playtime", title: words().protection.played, onclick }, time, net);
}

/** Returns why the player cannot bet at all (a block or a break), or "" if they can. */
export function restrictionMessage({ protection }: Session): string {
  const { blocked, break_until: until } = protection.value ?? {};
  if (blocked) return words().refusals.blocked;
  return until && serverNow() < Date.parse(until) ? words().protection.onBreak(dateTime(until, "short")) : "";
}
