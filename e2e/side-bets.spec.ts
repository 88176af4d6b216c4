// The further side bets and a house's own, as a player meets them.

import { soloStudio } from "./casino.ts";
import {
  askServer,
  betsOpen,
  control,
  expect,
  expectAccessible,
  meter,
  openPanel,
  panel,
  screens,
  sitDown,
  spot,
  test,
} from "./fixtures.ts";
import { largestOffer, nineOverEight, offering, popularOffer } from "./side-bets.ts";

const phone = { ...screens.phone, reducedMotion: "reduce" };
const helpRow = (page, name) => panel(page).locator("tbody", { hasText: name });

test("a house's own bet is named, explained, paid and remembered", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit }, nineOverEight, phone);
  await spot(page, "more").click();
  await expect(spot(page, "nine-over-eight")).toHaveText("Nine over Eight 20–100:1");
  await spot(page, "nine-over-eight").click();
  await expect(spot(page, "more")).toContainText("Your bet: €10.00");
  await expectAccessible(page);
  await dealer.finishRound("9S 8H KD QC");
  await expect(meter(page, "win")).toHaveText("€210.00");
  await expect(spot(page, "more")).toHaveAttribute("data-won");
  await expect(spot(page, "egalite")).not.toHaveAttribute("data-won");

  await openPanel(page, "Help");
  await expect(helpRow(page, "Nine over Eight").locator(".bet-line")).toHaveText([
    "100:1 The winning total is 9, and the totals differ by 1, and 6 cards are played",
    "20:1 The winning total is 9, and the totals differ by 1",
    "push A tie at 8 or 9",
  ]);
  await expect(helpRow(page, "Nine over Eight")).toContainText("81.78%");
  await page.keyboard.press("Escape");

  await casino.staff("Ada", "admin").call("PUT", "/admin/tables/studio", { bets: { "nine-over-eight": null } });
  await dealer.do("open");
  await betsOpen(page);
  await expect(page.locator('.spot:is([data-bet="more"], [data-bet="nine-over-eight"])')).toHaveCount(0);
  await expect(control(page, "rebet")).toBeDisabled();
  await openPanel(page, "History");
  await expect(helpRow(page, "Nine over Eight")).toContainText("€210.00");
});

test("no name is taken for markup, an Egalité or a property of objects", async ({ casino, visit }) => {
  const lines = 'lines = [{ when = { margin = 9 }, pays = "20:1" }]';
  const settings = `${offering(["player", "egalite-7", "egalite-8", "egalite-10", "constructor", "lucky-6"])}
    bets.egalite-10.${lines}
    bets.egalite-8.${lines}
    bets.constructor.${lines}
    bets.lucky-6.name = "<img src=x onerror=alert(1)>"
    bets.lucky-6.until_round = 1`;
  const { dealer, page } = await sitDown({ casino, visit }, settings);
  await expect(page.locator(".spots:not(.main) .spot-name")).toHaveText([
    "Constructor",
    "Egalite 10",
    "<img src=x onerror=alert(1)>",
    "Egalité 8",
    "Egalité",
  ]);
  await expect(page.locator(".egalite-drawer .spot")).toHaveCount(1);
  await dealer.playResults("P");
  await expect(spot(page, "lucky-6")).toHaveAttribute("data-closed");
  await expect(spot(page, "constructor")).not.toHaveAttribute("data-closed");
  await openPanel(page, "Limits");
  await expect(panel(page)).toContainText("Taken only up to and including round 1: <img src=x onerror=alert(1)>.");
});

test("the areas move between felt and drawer with the window, and keep their chips", async ({ casino, visit }) => {
  const { page } = await sitDown({ casino, visit }, popularOffer);
  await expect(spot(page, "banker")).toContainText("1:1 (3-card 7: push)");
  await expect(spot(page, "more")).toHaveCount(0);
  await spot(page, "big-6").click();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await page.setViewportSize(screens.phone.viewport);
  await expect(spot(page, "big-6")).toBeHidden();
  await expect(spot(page, "more")).toContainText("Your bet: €10.00");
  await spot(page, "more").click();
  await page.setViewportSize(screens.desktop.viewport);
  await expect(spot(page, "big-6")).toContainText("Your bet: €10.00");
  await spot(page, "player").click();
  await expect(meter(page, "bet")).toHaveText("€20.00");
});

test("a refusal opens the drawer at the bet that it is about", async ({ casino, visit }) => {
  const { page } = await sitDown({ casino, visit }, `bets.big-6.max = "10"\n${largestOffer}`, phone);
  await spot(page, "more").click();
  await spot(page, "big-6").click();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await spot(page, "egalite").click();
  await expect(spot(page, "big-6")).toBeHidden();
  await control(page, "double").click();
  await expect(page.locator(".bubble")).toContainText("€10");
  await expect(spot(page, "big-6")).toBeInViewport({ ratio: 0.9 });
});

test("a solo table pays a house's own bet, under its name in the player's language", async ({ casino, visit }) => {
  await casino.start(soloStudio(false, nineOverEight));
  const page = await visit("/tables/studio", { ...phone, locale: "de-DE" });
  await spot(page, "nine-over-eight").click();
  await expect(page.locator(".bet-tools select")).toHaveText("Neun gegen Acht");
  await control(page, "deal").click();
  await expect(page.locator(".stage .card").first()).toBeVisible();
  const [round] = (await askServer(page, "/me/history")).rounds;
  expect(round.bets).toMatchObject([{ bet: "nine-over-eight", stake: "10.00" }]);
  await openPanel(page, "Verlauf");
  await expect(helpRow(page, "Neun gegen Acht")).toContainText("10,00");
});
