import { expect } from "./fixtures.ts";

export const cell = (page, table) => page.locator(`table-cell[data-table="${table}"]`);

export const cellOpen = (page, table) => expect(cell(page, table).locator(".compact-areas[data-open]")).toBeVisible();

/** Opens the first round at t1, t2 and so on, and returns the dealer at each. */
export async function openTables(casino, count) {
  const dealer = casino.staff("Ana");
  const dealers = Array.from({ length: count }, (_, i) => dealer.at(`t${i + 1}`));
  await Promise.all(dealers.map((each) => each.openFirstRound()));
  return dealers;
}
