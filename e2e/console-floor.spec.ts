// A supervisor finishes a held round, and a dealer leaves the table.

import { diceStudio, studio, studios } from "./casino.ts";
import { atConsole, pressPrimary, promptLine, throughApi } from "./console.ts";
import { expect, expectAccessible, panel, screens, test } from "./fixtures.ts";

const balanceOf = async (player) => (await player.call("GET", "/me")).balance;

test("a supervisor finishes a held baccarat round by touch", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  const player = await casino.guest();
  await dealer.openFirstRound();
  await player.do("bet", { bets: { player: "10.00" } });
  await dealer.do("close");
  await dealer.deal("9S 2H KD");
  await dealer.do("call-supervisor", { reason: "A card is torn" });
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.phone);
  await expect(page.locator(".pad")).toBeVisible();
  await expect(promptLine(page)).toHaveText("Card to Banker");
  await expect(page.locator(".say-hint")).toHaveText("Supervisor called: A card is torn");
  await expectAccessible(page);
  for (const name of ["5", "clubs"]) await page.locator(".pad").getByLabel(name).tap();
  await page.getByRole("button", { name: "Confirm and pay" }).tap();
  await expect.poll(() => balanceOf(player)).toBe("10010.00");
  expect(await dealer.getTable()).toMatchObject({ dealer: "Ana", floor: { held: false } });
});

test("a supervisor releases one held throw, and finishes another", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  const player = await casino.guest();
  await croupier.do("open");
  await player.do("sit", { seat: 1 });
  await player.do("bet", { bets: { base: "5.00", "odds-4": "5.00", "total-6": "10.00" } });
  await croupier.do("close");
  await croupier.do("call-supervisor");
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.tablet);
  await expect(page.locator(".pad")).toBeVisible();
  await page.getByRole("button", { name: "Release the round" }).tap();
  await expect(promptLine(page)).toHaveText("Ana is dealing");
  await croupier.do("call-supervisor");
  for (const name of ["Die 1 shows 3", "Die 2 shows 3", "Confirm and pay"]) {
    await page.getByRole("button", { name }).tap();
  }
  await expect.poll(() => balanceOf(player)).toBe("10050.00");
});

test("signing out frees the table between rounds, and asks first in mid-round", async ({ casino, visit }) => {
  await casino.start(studio("burn = false"));
  const page = await atConsole(casino, visit, "Ana");
  const ana = throughApi(casino, "Ana");
  for (const next of ["Shuffle a new shoe", "Open betting", "Betting is open"]) await pressPrimary(page, next);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(panel(page)).toContainText("has not ended");
  await page.keyboard.press("Escape");

  await ana.finishRound("9S 2H KD 5C");
  await page.getByRole("link", { name: "Tables" }).click();
  await expect(page.getByRole("heading", { name: "Tables" })).toBeVisible();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Staff sign-in" })).toBeVisible();
  expect((await ana.getTable()).dealer).toBe("");
});

test("a sign-out that does not reach the server says so", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await atConsole(casino, visit, "Ana");
  await page.route("**/staff/sign-out*", (route) => route.abort());
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(panel(page).getByRole("alert")).toContainText("You may still be signed in.");
});

test("a table that is closed leaves the staff's list", async ({ casino, visit }) => {
  await casino.start(studio() + studios(1));
  const page = await atConsole(casino, visit, "Ana");
  await page.getByRole("link", { name: "Tables" }).click();
  await expect(page.locator(".staff-tables a")).toHaveCount(2);
  await casino.staff("Root", "admin").call("POST", "/admin/tables/t1/close");
  await expect(page.locator(".staff-tables a")).toHaveText([/studio/]);
});

test("winners that cannot be fetched are not replaced by those of the round before", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await atConsole(casino, visit, "Ana");
  const ana = throughApi(casino, "Ana");
  const player = await casino.guest();
  const winners = page.locator(".winners-list b");
  await ana.openFirstRound();
  await player.do("bet", { bets: { player: "10.00" } });
  await ana.playResults("P");
  await expect(winners).toHaveText("€20.00");

  await page.route("**/rounds/*/players*", (route) => route.abort());
  await player.do("bet", { bets: { player: "20.00" } });
  await ana.playResults("P");
  await expect(winners).toHaveCount(0);
  await expect(promptLine(page)).toHaveText("Betting is open");
  await page.unrouteAll({ behavior: "wait" });
  await ana.do("close");
  await expect(winners).toHaveText("€40.00");
});
