// The back office must act only once after double clicks, double Enter, Back and reload.

import { diceStudio, studio } from "./casino.ts";
import { coups, expect, expectAccessible, openPanel, panel, screens, sitDown, spot, test } from "./fixtures.ts";
import { atOffice, button, confirm, saveScreenshot } from "./office.ts";

const balanceOf = async (player) => (await player.call("GET", "/me")).balance;

test("the echo of a click or of Enter does not confirm a void, wherever it lands", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  const player = await casino.guest();
  await dealer.openFirstRound();
  await player.do("bet", { bets: { player: "100.00" } });
  await dealer.do("call-supervisor", { reason: "a bent card" });
  await casino.staff("Sam", "supervisor").finishRound(coups.playerNatural);
  const paid = await balanceOf(player);

  const page = await atOffice({ casino, visit }, "/office/rounds/studio.1");
  await page.getByRole("form", { name: "void" }).getByLabel("Reason").fill("in doubt");
  await page.keyboard.press("Enter");
  await expect(button(page, "Confirm")).toBeVisible();
  await page.keyboard.press("Enter");
  await button(page, "Confirm").dblclick();
  await page.keyboard.press("Enter");
  await page.reload();
  expect(await balanceOf(player)).toBe(paid);
  await expect(page.getByRole("row", { name: "(1)" })).toContainText("loses 100.00");
  await expectAccessible(page);
  await saveScreenshot(page, "review");

  await confirm(page, "Confirm");
  await expect(page.locator("main")).toContainText("Voided by Ada");
  expect(await balanceOf(player)).toBe("10000.00");
  await saveScreenshot(page, "voided-round");
  await page.goto(`${casino.url}/office/tables/studio`);
  await expect(page.getByRole("row", { name: "studio.1" })).toContainText("voided after payment");
  await saveScreenshot(page, "table");
});

test("Back and reload after an adjustment do not pay it again", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  const seated = await casino.guest();
  const outsider = await casino.guest();
  await croupier.do("open");
  await seated.do("sit", { seat: 1 });
  await seated.do("bet", { bets: { base: "5.00", "odds-4": "5.00" } });
  await croupier.playThrows("2-4");

  const page = await atOffice({ casino, visit }, "/office/rounds/studio.1", screens.phone);
  for (const [name, value] of Object.entries({ player: "2", amount: "25", reason: "a five" })) {
    await page.getByRole("form", { name: "adjust" }).locator(`input[name="${name}"]`).fill(value);
  }
  await button(page, "Adjust round studio.1").dblclick();
  await expect(page.getByRole("alert")).toContainText(/\(2\) #\w+ has no bet or action in this round/);
  await saveScreenshot(page, "outsider");
  await confirm(page, "Confirm");
  await expect(page.locator("main")).toContainText("Adjusted by Ada");
  await page.reload();
  await page.goBack();
  await expect(page.getByRole("status")).toContainText("confirmed this already");
  await expect(button(page, "Confirm")).toHaveCount(0);
  expect(await balanceOf(outsider)).toBe("10025.00");
  await page.goto(`${casino.url}/office/log`);
  await saveScreenshot(page, "log");
});

test("a player's history does not show a round that was voided after payment as won", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit }, "", screens.phone);
  await spot(page, "player").click();
  await expect
    .poll(async () => (await page.request.get(`${casino.url}/api/v1/me`)).json())
    .not.toHaveProperty("balance", "10000.00");
  await dealer.finishRound(coups.playerNatural);
  await casino.staff("Sam", "supervisor").do("void", { of: "studio.1", reason: "in doubt" });
  await openPanel(page, "History");
  await expect(panel(page).locator("summary")).toHaveText([/^CorrectionVoided/, /^Voided/]);
  await saveScreenshot(page, "history");
});

test("Enter in a reason does what that reason is for", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.guest();
  const page = await atOffice({ casino, visit }, "/office/players/1");
  const reasonBeside = (name) => page.locator("form", { has: button(page, name) }).getByLabel("Reason");
  await reasonBeside("Mute").fill("rude");
  await page.keyboard.press("Enter");
  await reasonBeside("Unmute").waitFor();
  await reasonBeside("Block").fill("blocking him");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(page.locator("dd .alarm")).toHaveText("blocked, muted");
  await saveScreenshot(page, "restrained");
});

test("a reload shows the same password link, and revoking asks first", async ({ casino, visit }) => {
  await casino.start(studio());
  const bo = casino.staff("Bo");
  const page = await atOffice({ casino, visit }, "/office/staff");
  await saveScreenshot(page, "staff");
  const row = page.getByRole("row", { name: "Bo" });
  await row.getByText("Revoke access").dblclick();
  await expect(page.getByRole("heading", { name: "Revoke the access of Bo" })).toBeVisible();
  await button(page, "Revoke access").dblclick();
  await expectAccessible(page);
  await saveScreenshot(page, "revoke");
  expect((await bo.call("GET", "/me")).role).toBe("dealer");

  await page.getByRole("link", { name: "Cancel" }).click();
  await row.getByText("New password link").click();
  await confirm(page, "Make the link");
  const link = await page.locator(".secret").textContent();
  await page.reload();
  await expect(page.locator(".secret")).toHaveText(link);
  await page.goBack();
  await expect(page.getByRole("checkbox")).not.toBeChecked();
  const accepted = await bo.call("POST", "/staff/accept", {
    invitation: link.split("=")[1],
    password: "a long password",
  });
  expect(accepted.nickname).toBe("Bo");
});

test("a second click deletes no second remark, and ends no pause", async ({ casino, visit }) => {
  await casino.start(studio());
  for (const text of ["polite", "rude"]) await (await casino.guest()).call("POST", "/tables/studio/chat", { text });
  const page = await atOffice({ casino, visit }, "/office/chat");
  await page.getByRole("row", { name: "rude" }).getByRole("checkbox").check();
  await saveScreenshot(page, "chat");
  await button(page, "Delete").first().click();
  await expect(page.getByText("rude")).toHaveCount(0);
  await button(page, "Delete").first().click();
  await page.reload();
  await expect(page.getByText("polite")).toBeVisible();

  await page.goto(`${casino.url}/office/pause`);
  await page.getByLabel("Reason").fill("power cut");
  await page.keyboard.press("Enter");
  await page.getByText("Resume all").dblclick();
  await button(page, "Resume").click();
  await saveScreenshot(page, "resume");
  expect((await (await casino.guest()).getTable()).floor.paused).toBe(true);
  await confirm(page, "Resume");
  await expect(page.getByRole("link", { name: "Pause studio" })).toBeVisible();
});
