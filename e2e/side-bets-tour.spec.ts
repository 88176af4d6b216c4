import { soloStudio } from "./casino.ts";
import { dealerCall, expect, openPanel, screens, sitDown, spot, test } from "./fixtures.ts";
import { largestOffer, popularOffer } from "./side-bets.ts";
import { layoutChecker, panels, tourOptions, tours } from "./tour.ts";

const everyday = ["narrow-phone, de-DE"];

/** Stakes on every side bet that can be seen, and on the first few in the drawer More. */
async function stakeAllOver(page, checkLayout) {
  await checkLayout("empty");
  for (const area of await page.locator(".spots > .long-name").all()) await area.click();
  await checkLayout("staked");
  if (await spot(page, "more").isVisible()) {
    await spot(page, "more").click();
    await checkLayout("more");
    for (const area of (await page.locator(".more-drawer .spot").all()).slice(0, 4)) await area.click();
    await checkLayout("more-staked");
  }
}

for (const [screen, locale] of tours) {
  const options = { ...screens[screen], locale };
  const language = locale.slice(0, 2);

  for (const [name, offer] of Object.entries({ popular: popularOffer, largest: largestOffer })) {
    test(`${name} offer: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
      const { dealer, page } = await sitDown({ casino, visit }, offer, options);
      const checkLayout = layoutChecker(page, `${name}-${screen}-${language}`);
      await stakeAllOver(page, checkLayout);
      await dealer.finishRound("KS KH QS QH AS 7C");
      await expect(dealerCall(page)).toContainText("7");
      await checkLayout("paid");
      await openPanel(page, panels[language][0]);
      await checkLayout("limits");
      await page.keyboard.press("Escape");
      await openPanel(page, panels[language][5]);
      await page.locator(".bet-line").last().scrollIntoViewIfNeeded();
      await checkLayout("help");
    });
  }

  test(`solo offer: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(soloStudio(false, popularOffer));
    const page = await visit("/tables/studio", options);
    await expect(spot(page, "banker")).toBeVisible();
    await stakeAllOver(page, layoutChecker(page, `solo-popular-${screen}-${language}`));
  });
}
