import { studios } from "./casino.ts";
import { betsOpen, coups, expect, notices, panel, screens, spot, test } from "./fixtures.ts";
import { Link } from "./link.ts";
import { cell, cellOpen, openTables } from "./multi.ts";
import { layoutChecker, tourOptions, tours } from "./tour.ts";

const settings = `${studios(8).replace('name = "Table 2"', 'banker_pays = "half-on-six"')}
[[table]]
id = "solo"
game = "solo-baccarat"
[[table]]
id = "dice"
game = "dice52"
`;

const everyday = ["narrow-desktop, de-DE", "phone, zh-CN"];

for (const [screen, locale] of tours) {
  test(`lobby tour: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(settings);
    const dealers = await openTables(casino, 8);
    const roads = ["PPBTPBBBBB", "BBBPBPBP", "PBBPPBBPP"];
    await Promise.all(roads.map((results, i) => dealers[i].playResults(results)));
    const link = new Link();
    const page = await visit("/", { ...screens[screen], locale }, link.attach);
    const checkLayout = layoutChecker(page, `lobby-${screen}-${locale.slice(0, 2)}`);
    await page.locator(".tile-star").first().click();
    await page.evaluate(() => scrollTo(0, 0));
    await checkLayout("tiles");
    await page.locator(".view-tools [aria-pressed]").click();
    await checkLayout("compact");
    await page.locator(".view-tools button").first().click();
    await panel(page).getByRole("switch").first().check();
    await checkLayout("good-roads");
    await page.keyboard.press("Escape");

    await page.locator('a[href="/tables/t1"]').click();
    await betsOpen(page);
    await dealers[3].playResults("PPPP");
    await expect(page.locator(".road-alert")).toBeVisible();
    await checkLayout("alert");
    await page.locator(".road-alert button").click();
    await page.locator(".switcher-button").click();
    await expect(panel(page).locator(".tile")).toHaveCount(9);
    await checkLayout("switcher");

    await page.locator('a[href="/multi"]').click();
    await cellOpen(page, "t4");
    for (const table of ["t1", "t2", "t3"]) await spot(cell(page, table), "banker").click();
    await spot(cell(page, "t1"), "player-pair").click();
    await dealers[2].do("close");
    await dealers[2].deal("KS AH 2D");
    await dealers[1].finishRound(coups.bankerSixOfThree);
    await expect(cell(page, "t2").locator(".win b")).toBeVisible();
    await page.locator(".cells-frame").evaluate((list) => list.scrollTo(0, 0));
    await checkLayout("four", false);
    await page.locator(".choose-tables").click();
    for (const table of await panel(page).getByRole("switch").all()) await table.check();
    await checkLayout("choose");
    await page.keyboard.press("Escape");
    await cellOpen(page, "t8");
    link.stall();
    await spot(cell(page, "t1"), "tie").click();
    await expect(cell(page, "t1").locator(".unconfirmed")).not.toBeEmpty();
    await checkLayout("eight");
    link.restore();
    await expect(notices(page)).toHaveCount(1);
    await checkLayout("notice");

    await cell(page, "t1").getByRole("link").click();
    await betsOpen(page);
    link.stall();
    await spot(page, "tie").click();
    await expect(page.locator(".unconfirmed")).not.toBeEmpty();
    await checkLayout("unconfirmed");
  });
}
