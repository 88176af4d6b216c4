// Every form and question of the console names its subject, such as a round, and does nothing once that subject is
// over.

import { diceStudio, studio } from "./casino.ts";
import { atConsole, atWatchedConsole, openForm, promptLine, refusal, supervise } from "./console.ts";
import { coups, expect, expectAccessible, panel, test } from "./fixtures.ts";

const subject = (page) => panel(page).locator(".subject");
const confirm = (page) => panel(page).getByRole("button", { name: "Confirm", exact: true });
const shownRound = (page) => page.locator(".console-title small");

async function expectStale(page) {
  await expect(panel(page).getByRole("alert").first()).toContainText("The table has moved on");
  await expect(panel(page).locator(".primary")).toBeDisabled();
}

test("a void that was opened in one round does not void the next", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const { page, sent } = await atWatchedConsole(casino, visit, "Sam", "supervisor");
  await openForm(page, "Void this round");
  await panel(page).getByLabel("Reason").fill("A card fell");
  await dealer.finishRound(coups.playerNatural);
  await dealer.do("open");
  await expect(shownRound(page)).toContainText("#studio.2");
  await panel(page).getByLabel("Reason").press("Enter");
  await expectStale(page);
  await expect(subject(page)).toHaveText("Round #studio.1");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await (await casino.guest()).do("bet", { bets: { banker: "25.00" } });
  await expect(page.locator(".desk-stakes")).toContainText("25.00");
  await supervise(page, "Void this round", "A card fell");
  await expect(panel(page).locator(".review")).toContainText("€25.00");
  await confirm(page).click();
  await expect(panel(page)).toHaveCount(0);
  expect(await dealer.getTable()).toMatchObject({ round: "studio.2", phase: "void" });
  expect(sent).toEqual(["void"]);
});

test("a menu that was opened in one round does not offer to void the next", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await atConsole(casino, visit, "Sam", "supervisor");
  await page.getByRole("button", { name: "Supervise" }).click();
  await dealer.finishRound(coups.playerNatural);
  await dealer.do("open");
  await expect(shownRound(page)).toContainText("#studio.2");
  await page.getByRole("button", { name: "Void this round" }).click();
  await expectStale(page);
});

test("a void of a Dice52 series outlasts a throw, but not the series", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  const player = await casino.guest();
  const enter = () => player.do("bet", { bets: { base: "5.00", "odds-9": "5.00" } });
  await croupier.do("open");
  await player.do("sit", { seat: 1 });
  await enter();
  const page = await atConsole(casino, visit, "Sam", "supervisor");
  await supervise(page, "Void the series", "A die is chipped");
  await expect(subject(page)).toHaveText("Series 1");
  await croupier.playThrows("3-4");
  await expectStale(page);
  await page.keyboard.press("Escape");

  await enter();
  await expect(page.locator(".desk-stakes")).toContainText("10.00");
  await supervise(page, "Void the series", "A die is chipped");
  await croupier.playThrows("3-3");
  await expect(shownRound(page)).toContainText("#studio.3");
  await confirm(page).click();
  await expect(panel(page)).toHaveCount(0);
  expect(await croupier.getTable()).toMatchObject({ phase: "void", view: { series: { number: 2 } } });
});

test("a question is bound to its round, shoe or dealer, and a pause to none of them", async ({ casino, visit }) => {
  await casino.start(studio());
  const ana = casino.staff("Ana");
  const bo = casino.staff("Bo");
  await ana.openFirstRound();
  const { page, sent } = await atWatchedConsole(casino, visit, "Sam", "supervisor");
  await page.keyboard.press("F8");
  await ana.finishRound(coups.playerNatural);
  await expectStale(page);
  await expect(subject(page)).toHaveText("Round #studio.1");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "New shoe" }).click();
  await expect(subject(page)).toHaveText("Shoe 1");
  await ana.openFirstRound();
  await expectStale(page);
  await page.keyboard.press("Escape");

  await page.keyboard.press("F4");
  await expect(promptLine(page)).toHaveText("Enter the card to discard");
  await ana.finishRound(coups.playerNatural);
  await expect(refusal(page)).toContainText("The table has moved on");

  await openForm(page, "Free the table");
  await expect(subject(page)).toHaveText("Dealer: Ana");
  await ana.do("hand-over");
  await bo.do("take-over");
  await expectStale(page);
  await page.keyboard.press("Escape");

  await openForm(page, "Pause the table");
  await bo.do("open");
  await expect(shownRound(page)).toContainText("#studio.3");
  await panel(page).getByLabel("Reason").fill("A break");
  await page.keyboard.press("Enter");
  await expect(panel(page)).toHaveCount(0);
  expect(sent).toEqual(["pause"]);
});

test("a void that needs a second person says so, and is made once it is approved", async ({ casino, visit }) => {
  await casino.start(`[staff]\nsecond_person_above = "50.00"\n${studio()}`);
  const player = await casino.guest();
  await casino.staff("Ana").openFirstRound();
  await player.do("bet", { bets: { player: "100.00" } });
  const { page } = await atWatchedConsole(casino, visit, "Sam", "supervisor");
  await supervise(page, "Void this round", "A card fell");
  await confirm(page).click();
  await expect(panel(page).getByRole("status")).toContainText("a request has been filed");
  expect((await player.call("GET", "/me")).balance).toBe("9900.00");
  await casino.staff("Ada", "admin").call("POST", "/approvals/1/approve", { amount: "100.00" });
  expect((await player.call("GET", "/me")).balance).toBe("10000.00");
  await expect(panel(page)).not.toContainText("moved on");
});
