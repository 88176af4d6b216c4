import { expect, spot } from "./fixtures.ts";

export const dicePhase = (page, name) => expect(page.locator(`.pit[data-phase="${name}"]`)).toBeVisible();

/** Shows the track ("main") or the side bets ("sides"), on a screen that has room for only one of them. */
export async function showPart(page, part) {
  const tab = page.locator(`.board-tabs [data-part="${part}"]`);
  if (await tab.isVisible()) await tab.click();
}

export async function tapField(page, bet) {
  await showPart(page, bet.startsWith("odds") ? "main" : "sides");
  await spot(page, bet).click();
}
