import { soloStudio } from "./casino.ts";
import { control, expect, open, screens, test } from "./fixtures.ts";
import { bet, bonusCards, deal, dealHigh, pick, ready } from "./solo.ts";
import { looker, panels, shortTours, tagged } from "./tour.ts";

/** Runs in the page. */
async function playRounds(count) {
  for (let played = 0; played < count; played++) {
    const { round } = await (await fetch("/api/v1/tables/studio")).json();
    const body = JSON.stringify({ id: "a", round, type: "deal", bets: { banker: "137.00" } });
    await fetch("/api/v1/tables/studio/commands", { method: "POST", body });
  }
}

const everyday = ["tablet, en-GB", "phone, en-GB", "small-phone, ro-RO"];

for (const [screen, locale] of shortTours) {
  test(`solo tour: ${screen}, ${locale}`, tagged(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(soloStudio(false));
    const page = await visit("/", { ...screens[screen], locale });
    const look = looker(page, `solo-${screen}-${locale.slice(0, 2)}`);
    await expect(page.locator(".tile")).toBeVisible();
    await page.evaluate(playRounds, 38);
    await page.locator(".tile a").click();
    await bet(page, "player", "player", "banker-pair", "tie", "banker");
    await look("betting");
    await deal(page);
    await look("paid", false);

    await casino.kill();
    await casino.start(soloStudio(true));
    await page.reload();
    await dealHigh(page);
    await expect(bonusCards(page)).toHaveCount(12);
    let position = 0;
    while (await pick(page, (5 * position++) % 12)) if (position === 2) await look("bonus");
    await expect(page.locator(".bonus-prize")).toBeVisible();
    await look("prize");
    await page.locator(".bonus-prize button").click();

    await ready(page);
    await control(page, "shuffle").click();
    await page.locator(".seal").click();
    await look("fairness");
    await page.keyboard.press("Escape");
    await open(page, panels[locale.slice(0, 2)][1]);
    await page.locator("summary").nth(1).click();
    await page.locator(".proof button").first().click();
    await expect(page.locator(".proof-report .good")).toBeInViewport();
    await look("checked");
    await page.keyboard.press("Escape");
    await open(page, panels[locale.slice(0, 2)][5]);
    await look("help");
    await page.keyboard.press("Escape");
    await page.locator('a[href="/"]').click();
    await expect(page.locator("jackpot-winners li")).toBeVisible();
    await look("lobby");
  });
}
