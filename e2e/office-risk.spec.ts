// The back office's pages for risk, compliance and privacy.

import { readFileSync } from "node:fs";
import { soloStudio, studio } from "./casino.ts";
import { expect, expectAccessible, openPanel, panel, screens, test } from "./fixtures.ts";
import { atOffice, button, confirm, saveScreenshot } from "./office.ts";

/** Checks the page, and that it does not scroll sideways on a small phone. */
async function checkPage(page, name) {
  await expectAccessible(page);
  await saveScreenshot(page, name);
  await page.setViewportSize(screens["small-phone"].viewport);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(360);
  await page.setViewportSize(screens.desktop.viewport);
}

test("an alert takes a note once, and is not dismissed over evidence that came while it was open", async ({
  casino,
  visit,
}) => {
  await casino.start(`[risk]\ninterval = "100ms"\nlarge_stake = "50.00"\nlarge_win = "0"\n${soloStudio(false)}`);
  const player = await casino.guest();
  await player.do("deal", { bets: { banker: "50.00" } });
  const page = await atOffice({ casino, visit }, "/office/alerts", screens.desktop, "Rita", "risk");
  const served = async (path) => (await page.request.get(casino.url + path)).text();
  await expect.poll(() => served("/office/alerts")).toContain("1: Large stake");
  await page.reload();
  await checkPage(page, "alerts");
  await page.getByRole("link", { name: "1: Large stake" }).click();
  await page.getByLabel("What you found").fill("asked the operator");
  await button(page, "Add note").dblclick();
  await expect(page.getByRole("cell", { name: "asked the operator" })).toHaveCount(1);

  await page.getByLabel("What you found").fill("a regular");
  await player.do("deal", { bets: { banker: "60.00" } });
  await expect.poll(() => served("/office/alerts/1")).toContain("Staked 60.00");
  await button(page, "Dismiss with this note").click();
  await expect(page.getByRole("alert")).toContainText("new evidence");
  await expect(page.getByLabel("What you found")).toHaveValue("a regular");
  await expect(page.getByRole("row", { name: "studio.1.2" })).toContainText("Staked 60.00");
  await checkPage(page, "alert");
  await button(page, "Dismiss with this note").dblclick();
  await expect(page.locator("main")).toContainText("Rita dismissed this");
  await expect(page.getByRole("cell", { name: "a regular" })).toHaveCount(1);

  await page.getByRole("link", { name: "Back to the queue" }).click();
  await expect(page.locator("main")).toContainText("None.");
  await page.getByLabel("State").selectOption("dismissed");
  await button(page, "Show").click();
  await expect(page.getByRole("link", { name: "1: Large stake" })).toBeVisible();
});

test("a double click moves a pool once, and a page left open does not switch the jackpot back", async ({
  casino,
  visit,
}) => {
  await casino.start(soloStudio(false));
  const supervisor = await atOffice({ casino, visit }, "/office/jackpots", screens.desktop, "Sam", "supervisor");
  const hearts = supervisor.getByRole("row", { name: "hearts" }).getByRole("cell").last();
  const held = async () => Number((await hearts.textContent()).replace(/[^\d.]/g, ""));
  const before = await held();
  await expect(button(supervisor, "Switch off")).toHaveCount(0);
  await supervisor.getByRole("combobox", { name: "To" }).selectOption("hearts");
  await supervisor.getByLabel("Amount", { exact: true }).fill("30,50");
  await supervisor.getByLabel("Reason to move it").fill("a promotion");
  await confirm(supervisor, "Move");
  await expect(supervisor.getByLabel("Reason to move it")).toBeEmpty();
  expect(await held()).toBe(before + 30.5);

  const page = await atOffice({ casino, visit }, "/office/jackpots");
  const leftOpen = await page.context().newPage();
  await leftOpen.goto(page.url());
  for (const each of [page, leftOpen]) {
    await each.getByLabel("Reason to switch it off").fill("a fault");
    await button(each, "Switch off").dblclick();
    await expect(each.locator("main")).toContainText("The card jackpot is switched off.");
  }
  await checkPage(page, "jackpots");
  await page.getByLabel("Reason to switch it on").fill("mended");
  await page.keyboard.press("Enter");
  await expect(button(page, "Switch off")).toBeVisible();
});

test("the studio's limit reaches the player's open panel, and only the chosen one is removed", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const player = await visit("/", screens["small-phone"]);
  await openPanel(player, "Safer play");
  await panel(player).getByRole("radio", { name: "Stakes" }).check();
  await player.getByRole("textbox", { name: "Per week" }).fill("70");

  const page = await atOffice({ casino, visit }, "/office/players/1");
  for (const [kind, amount] of Object.entries({ loss: "40.00", stake: "12.50" })) {
    await page.getByLabel("Limit on").selectOption(kind);
    await page.getByLabel("Amount in EUR").fill(amount);
    await button(page, /^Set/).dblclick();
    await expect(page.getByRole("row", { name: `daily ${kind}` })).toContainText(amount);
  }
  await expect(panel(player)).toContainText("The casino’s own limit of €12.50 holds too");
  await expect(player.getByRole("textbox", { name: "Per week" })).toHaveValue("70");

  await page.getByLabel("Limit on").selectOption("stake");
  await button(page, "Remove").dblclick();
  await expect(page.getByRole("row", { name: "daily stake" })).toHaveCount(0);
  await expect(page.getByRole("row", { name: "daily loss" })).toContainText("40.00");
  await expect(panel(player)).not.toContainText("The casino’s own limit");
});

test("an admin exports a player, and erases them once they have nothing in play", async ({ casino, visit }) => {
  await casino.start(`[privacy]\nkeep_sessions = "24h"\n${studio()}`);
  const player = await casino.guest();
  await casino.staff("Ana").openFirstRound();
  await player.do("bet", { bets: { banker: "10.00" } });
  const { nickname } = await player.call("GET", "/me");
  // The server stores sessions only every 15 seconds.
  casino.sql(
    `INSERT INTO sessions (player_id, address, started_at, last_at) VALUES (1, '127.0.0.1', ${Date.now()}, ${Date.now()})`,
  );
  const page = await atOffice({ casino, visit }, "/office/players/1");
  await expect(page.getByRole("cell", { name: "127.0.0.1" })).toBeVisible();
  await checkPage(page, "player-privacy");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export all that is kept" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain(nickname);

  await page.getByRole("link", { name: "Erase…" }).click();
  await checkPage(page, "erasure");
  await confirm(page, "Erase");
  await expect(page.locator("main")).toContainText("The player has a stake");
  await saveScreenshot(page, "erasure-refused");
  await player.do("clear");
  await confirm(page, "Erase");
  await expect(page.locator("dl")).toContainText(/erased \d/);
  await expect(page.locator("main")).not.toContainText(nickname);
  await expect(page.locator("main")).not.toContainText("127.0.0.1");
  await expect(page.getByRole("link", { name: "Erase…" })).toHaveCount(0);
  await saveScreenshot(page, "erased");
});

test("an admin runs a self-check, and finds the RTP by pay table from the reports", async ({ casino, visit }) => {
  await casino.start(soloStudio(false));
  await (await casino.guest()).do("deal", { bets: { banker: "10.00", tie: "2.00" } });
  const page = await atOffice({ casino, visit }, "/office/compliance");
  await button(page, "Check the program").dblclick();
  await expect(page.getByRole("row", { name: "Ada" })).toContainText("passed");
  await checkPage(page, "compliance");

  await page.getByRole("link", { name: "Reports" }).click();
  await saveScreenshot(page, "reports-heading");
  await page.getByRole("link", { name: "RTP by pay table" }).click();
  await expect(page.getByRole("row", { name: "tie" })).toContainText(/8:1.*2\.00.*85\.64/s);
  await checkPage(page, "pay-tables");
});
