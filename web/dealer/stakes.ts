import { html, span } from "../kit/dom.ts";
import { cents, money, sum } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Crowd } from "../wire.ts";

/** Returns the total of all players' stakes, formatted as money. */
export const totalStakes = (crowd: Record<string, Crowd>): string =>
  money(sum(Object.values(crowd).map(({ amount }) => cents(amount))));

export const stakesOn = (crowd: Record<string, Crowd>): HTMLElement =>
  span("desk-stakes", `${words().stake} `, html("b", {}, totalStakes(crowd)));
