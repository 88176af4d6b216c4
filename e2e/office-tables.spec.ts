// An admin opens, changes and closes tables while the server runs.

import { studio, studios } from "./casino.ts";
import { betsOpen, coups, expect, expectAccessible, meter, screens, spot, test } from "./fixtures.ts";
import { atOffice, button, confirm, saveScreenshot } from "./office.ts";

const link = (page, name) => page.getByRole("link", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });

test("an admin opens a table, changes it in mid-round and closes it, while a player plays", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const player = await visit("/", screens.phone);
  const office = await atOffice({ casino, visit }, "/office/");
  await link(office, "New table").click();
  await link(office, "baccarat").click();
  await field(office, "id").fill("salon");
  await field(office, "name").fill("Salon <b>");
  await office.getByLabel("dealer").selectOption("human");
  await field(office, "betting_time").fill("90");
  await button(office, "Review").click();
  await expect(office.getByRole("alert")).toContainText('betting_time: "90" is not a length of time');
  await expectAccessible(office);
  await saveScreenshot(office, "table-form");
  await field(office, "betting_time").fill("90s");
  await button(office, "Review").click();
  await expect(office.getByRole("row", { name: "banker 98.94%" })).toBeVisible();
  await confirm(office, "Open the table");
  await expect(office.getByRole("heading", { level: 1 })).toContainText("Table salon");

  const dealer = casino.staff("Ana").at("salon");
  await dealer.openFirstRound();
  await player.getByRole("link", { name: "Play: Salon <b>" }).click();
  await betsOpen(player);
  await spot(player, "tie").click();
  await link(office, "Change settings").click();
  await field(office, "name").fill("High Salon");
  await field(office, "min_bet").fill("25");
  await field(office, "Further settings").fill('[table.bets.tie]\npays = "9:1"');
  await button(office, "Review").click();
  await expect(office.getByRole("row", { name: "tie 85.64% 95.16%" })).toBeVisible();
  await expectAccessible(office);
  await saveScreenshot(office, "table-review");
  await confirm(office, "Save");
  await expect(player.getByRole("heading", { level: 1 })).toHaveText("High Salon");
  await expect(player.locator(".table-details")).toContainText("€1 – €1,000");
  await expect(spot(player, "tie")).toContainText("8:1");
  await dealer.finishRound("8S 8H KD KC");
  await expect(meter(player, "win")).toHaveText("€90.00");
  await dealer.do("open");
  await expect(player.locator(".table-details")).toContainText("€25 – €1,000");
  await expect(spot(player, "tie")).toContainText("9:1");

  await betsOpen(player);
  await spot(player, "player").click();
  await expect(meter(player, "bet")).toHaveText("€25.00");
  await link(office, "Close").click();
  await confirm(office, "Close the table");
  await expect(player.locator(".halt")).toHaveText("This table closes once what is in play is finished.");
  await saveScreenshot(office, "table-closing");
  await saveScreenshot(player, "player-closing");
  await dealer.finishRound(coups.playerNatural);
  await expect(player.locator(".halt")).toHaveText("This table is closed.");
  await expect(meter(player, "balance")).toHaveText("€10,105.00");
  await saveScreenshot(player, "player-closed");
  await link(player, "Lobby").click();
  await expect(player.locator(".tile")).toHaveCount(1);
  await button(office, "Reopen").click();
  await expect(player.locator(".tile")).toHaveCount(2);
});

test("of two admins at one form, the second is shown the first's change and loses nothing", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const office = await atOffice({ casino, visit }, "/office/table-settings?table=studio");
  await field(office, "min_bet").fill("5");
  await button(office, "Review").click();
  const other = casino.staff("Bo", "admin");
  await other.call("PUT", "/admin/tables/studio", { min_bet: "2.00", max_bet: "300.00" });
  await confirm(office, "Save");
  await expect(office.getByRole("alert")).toContainText(
    /max_bet from not set to 300.00.*min_bet from not set to 2.00/s,
  );
  await expect(field(office, "min_bet")).toHaveValue("5");
  await button(office, "Review").click();
  await button(office, "Back to the form").click();
  await expect(field(office, "max_bet")).toHaveValue("300.00");
  await button(office, "Review").click();
  await confirm(office, "Save");
  await expect(office.locator("main")).toContainText("5.00 to 300.00");

  await link(office, "Copy").click();
  await field(office, "id").fill("studio");
  await field(office, "min_bet").fill("6");
  await button(office, "Review").click();
  await expect(office.getByRole("alert")).toContainText('The id "studio" is taken');
  await field(office, "id").fill("twin");
  await button(office, "Review").click();
  await confirm(office, "Open the table");
  await expect(office.locator("main")).toContainText("6.00 to 300.00");
});

test("the live page keeps its scroll position and its focus, and says when it is out of date", async ({
  casino,
  visit,
}) => {
  await casino.start(studios(12));
  const office = await atOffice({ casino, visit }, "/office/", screens.phone);
  await office.clock.install();
  await office.reload();
  await link(office, "Pause t12").focus();
  const scrolled = await office.evaluate(() => scrollY);
  expect(scrolled).toBeGreaterThan(0);
  await casino.staff("Ana").at("t12").openFirstRound();
  await office.clock.runFor(5000);
  await expect(office.getByRole("row", { name: "t12" })).toContainText("betting");
  await expect(link(office, "Pause t12")).toBeFocused();
  await expect(link(office, "Pause t12")).toBeInViewport();
  expect(await office.evaluate(() => scrollY)).toBe(scrolled);
  await expectAccessible(office);
  await saveScreenshot(office, "tables");
  await casino.kill();
  await office.clock.runFor(5000);
  await expect(office.getByRole("alert")).toContainText("may be out of date");
});
