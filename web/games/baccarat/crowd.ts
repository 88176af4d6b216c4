import { html, screenReaderText, span } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { type Cents, cents, percent, shortMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Crowd } from "../../wire.ts";

/** Shows how many players have bet on one side, how much, and what share that is of the three main bets. */
export function crowdOn(crowd: Crowd | undefined, allSides: Cents): HTMLElement {
  const players = crowd?.players ?? 0;
  const amount = cents(crowd?.amount);
  const share = allSides ? amount / allSides : 0;
  const heads = html("span", { "aria-hidden": "true" }, icon("person"), String(players));
  const bar = html("span", { class: "spot-share", title: percent(share, 0) });
  bar.style.setProperty("--share", String(share));
  return span(
    "spot-crowd",
    heads,
    screenReaderText(` ${words().players(players)}, `),
    span("", shortMoney(amount)),
    bar,
  );
}
