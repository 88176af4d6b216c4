import { html, span } from "../kit/dom.ts";
import { cents, money, sum } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Crowd } from "../wire.ts";

/** All that the players have on the table. */
export function stakesOn(crowd: Record<string, Crowd>): HTMLElement {
  const total = sum(Object.values(crowd).map(({ amount }) => cents(amount)));
  return span("desk-stakes", `${words().stake} `, html("b", {}, money(total)));
}
