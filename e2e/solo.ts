import { control, expect, spot } from "./fixtures.ts";

export const controlsReady = (page) => expect(control(page, "shuffle")).toHaveAttribute("aria-disabled", "false");

export async function bet(page, ...bets) {
  await controlsReady(page);
  for (const name of bets) await spot(page, name).click();
}

export async function deal(page) {
  await control(page, "deal").click();
  await expect(page.locator('.stage[data-phase="paid"]')).toBeVisible();
}

/** Stakes 2,000.00 and deals. */
export async function dealHigh(page) {
  await page.locator(".tray-chips input").last().check();
  await bet(page, "banker", "banker", "banker", "banker");
  await deal(page);
}

export const bonusCards = (page) => page.locator(".bonus-cards button");

/** Turns a bonus card, and returns whether the bonus needs another pick. */
export async function pick(page, position) {
  await bonusCards(page).nth(position).click();
  await expect(bonusCards(page).nth(position)).toHaveAttribute("data-level");
  const suits = await bonusCards(page).evaluateAll((cards) => cards.map((card) => card.dataset.level).filter(Boolean));
  const turned = await page.locator(".bonus-cards [data-level]").count();
  await expect
    .poll(() =>
      page.locator(".pool").evaluateAll((pools) => pools.reduce((sum, pool) => sum + Number(pool.dataset.matches), 0)),
    )
    .toBe(turned);
  return suits.every((suit) => suits.filter((each) => each === suit).length < 3);
}
