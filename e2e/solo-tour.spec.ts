import { soloStudio } from "./casino.ts";
import { control, expect, openPanel, screens, test } from "./fixtures.ts";
import { bet, bonusCards, controlsReady, deal, dealHigh, pick } from "./solo.ts";
import { layoutChecker, panels, tourOptions, tours } from "./tour.ts";

/** Runs in the page. */
async function playRounds(count) {
  for (let played = 0; played < count; played++) {
    const { round } = await (await fetch("/api/v1/tables/studio")).json();
    const body = JSON.stringify({ id: "a", round, type: "deal", bets: { banker: "137.00" } });
    await fetch("/api/v1/tables/studio/commands", { method: "POST", body });
  }
}

const everyday = ["tablet, en-GB", "short-phone, zh-CN", "small-phone, ro-RO"];

for (const [screen, locale] of tours) {
  test(`solo tour: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(soloStudio(false));
    const page = await visit("/", { ...screens[screen], locale });
    const checkLayout = layoutChecker(page, `solo-${screen}-${locale.slice(0, 2)}`);
    await expect(page.locator(".tile")).toBeVisible();
    await page.evaluate(playRounds, 38);
    await page.locator(".tile a").click();
    await bet(page, "player", "player", "banker-pair", "tie", "banker");
    await checkLayout("betting");
    await deal(page);
    await checkLayout("paid", false);

    await casino.kill();
    await casino.start(soloStudio(true));
    await page.reload();
    await dealHigh(page);
    await expect(bonusCards(page)).toHaveCount(12);
    let picks = 0;
    // Steps of 5 reach all twelve cards in a scattered order.
    while (await pick(page, (5 * picks) % 12)) {
      picks++;
      if (picks === 2) await checkLayout("bonus");
    }
    await expect(page.locator(".bonus-prize")).toBeVisible();
    await checkLayout("prize");
    await page.locator(".bonus-prize button").click();

    await controlsReady(page);
    await control(page, "shuffle").click();
    await page.locator(".seal").click();
    await checkLayout("fairness");
    await page.keyboard.press("Escape");
    await openPanel(page, panels[locale.slice(0, 2)][1]);
    await page.locator("summary").nth(1).click();
    await page.locator(".proof button").first().click();
    await expect(page.locator(".proof-report .good")).toBeInViewport();
    await checkLayout("checked");
    await page.keyboard.press("Escape");
    await openPanel(page, panels[locale.slice(0, 2)][5]);
    await checkLayout("help");
    await page.keyboard.press("Escape");
    await page.locator('a[href="/"]').click();
    await expect(page.locator("jackpot-winners li")).toBeVisible();
    await checkLayout("lobby");
  });
}
