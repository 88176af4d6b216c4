// What a supervisor is shown before a correction or an adjustment moves money.

import { diceStudio, studio } from "./casino.ts";
import { atConsole, supervise } from "./console.ts";
import { coups, expect, expectAccessible, panel, screens, test } from "./fixtures.ts";
import { Link } from "./link.ts";
import { layoutChecker } from "./tour.ts";

const review = (page) => panel(page).locator(".review");
const complaint = (page) => panel(page).getByRole("alert").last();

async function resubmit(page, label, value) {
  await panel(page).getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

test("a correction's review takes only real hands, and shows who gains and loses how much", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  const player = await casino.guest();
  await player.call("PUT", "/me/nickname", { nickname: "Mira" });
  await dealer.openFirstRound();
  await player.do("bet", { bets: { player: "10.00" } });
  await dealer.finishRound(coups.playerNatural);
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.phone);
  await supervise(page, "Correct a paid round", undefined, "zz yy", "2h 5c", "Misread");
  await expect(complaint(page)).toContainText("Write cards as rank and suit");
  await expect(review(page)).toBeEmpty();
  await resubmit(page, "Player’s cards", "6s kd");
  await expect(review(page)).toContainText(/Banker wins 7 to 6.*Taken back from balances: €20.00.*Mira.*-€20.00/);
  await expectAccessible(page);

  // The sums no longer hold once another supervisor has corrected the round.
  const tie = { of: "studio.1", player: ["7S", "KD"], banker: ["2H", "5C"], reason: "Misread" };
  await casino.staff("Uma", "supervisor").do("correct", tie);
  await expect(review(page)).toBeEmpty();
  await page.keyboard.press("Enter");
  await expect(review(page)).toContainText(/Mira.*-€10.00/);
});

test("a review that went out of date on a stalled link is shown anew, and a void is announced as one", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  const player = await casino.guest();
  await dealer.openFirstRound();
  await player.do("bet", { bets: { player: "10.00" } });
  await dealer.finishRound(coups.playerNatural);
  const link = new Link();
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.phone, link.attach);
  await supervise(page, "Void a paid round", undefined, "Camera lost");
  await expect(review(page)).toContainText("Taken back from balances: €10.00");
  link.stall("down");
  const bankerWins = { of: "studio.1", player: ["6S", "KD"], banker: ["2H", "5C"], reason: "Misread" };
  await casino.staff("Uma", "supervisor").do("correct", bankerWins);
  await panel(page).getByRole("button", { name: "Confirm" }).click();
  await expect(complaint(page)).toContainText("nothing was sent");
  await expect(complaint(page)).toBeInViewport({ ratio: 1 });
  await expect(review(page)).toContainText("Paid to players: €10.00");
  expect(link.sent.filter((message) => JSON.stringify(message).includes('"void"'))).toEqual([]);

  link.restore();
  await expect(review(page)).toBeEmpty();
  await panel(page).getByRole("button", { name: "Void a paid round" }).click();
  await panel(page).getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText("Round #studio.1 was voided: Camera lost")).toBeInViewport({ ratio: 1 });
  await dealer.do("open");
  await supervise(page, "Pause the table", "A light failed");
  await expect(page.getByText("The table is paused after this round: A light failed")).toBeVisible();
  await layoutChecker(page, "console")("pausing");
});

test("a form that is closed while its confirmation is being checked sends nothing, and says so", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  await dealer.finishRound(coups.playerNatural);
  const link = new Link();
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop, link.attach);
  await supervise(page, "Void a paid round", undefined, "Camera lost");
  await expect(review(page)).not.toBeEmpty();
  const held = [];
  await page.route(/previews/, (route) => held.push(route));
  await panel(page).getByRole("button", { name: "Confirm" }).click();
  await expect.poll(() => held.length).toBe(1);
  await page.keyboard.press("Escape");
  await expect(page.locator(".say-refusal")).toContainText("Nothing was sent");
  await Promise.all([page.waitForEvent("requestfinished"), held[0].continue()]);
  await supervise(page, "Pause the table", "A light failed");
  await expect(panel(page)).toHaveCount(0);
  expect(JSON.stringify(link.sent)).toContain('"pause"');
  expect(JSON.stringify(link.sent)).not.toContain('"void"');
});

test("an adjustment's review and log line name the player, and warn of one who was not in the round", async ({
  casino,
  visit,
}) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  const player = await casino.guest();
  const onlooker = await casino.guest();
  await player.call("PUT", "/me/nickname", { nickname: "Mira" });
  await onlooker.call("PUT", "/me/nickname", { nickname: "Otto" });
  await croupier.do("open");
  await player.do("sit", { seat: 1 });
  await player.do("bet", { bets: { base: "5.00", "odds-4": "5.00" } });
  await croupier.playThrows("3-3");
  const page = await atConsole(casino, visit, "Sam", "supervisor");
  await supervise(page, "Adjust a paid throw", undefined, "9", "7x", "It was a five");
  await expect(complaint(page)).toContainText("Enter an amount");
  await resubmit(page, "Amount", "7");
  await expect(complaint(page)).toHaveText("There is no player with that number.");
  await resubmit(page, "Player’s number", "2");
  await expect(review(page)).toContainText(/Otto.*\+€7.00.*no bet that this throw settled/);
  await resubmit(page, "Player’s number", "1");
  await expect(review(page)).toContainText(/Mira.*\+€7.00/);
  await expect(panel(page).locator(".review-warning")).toHaveCount(0);
  await panel(page).getByRole("button", { name: "Confirm" }).click();
  await expect(panel(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Supervise" }).click();
  await expect(panel(page).locator(".line").first()).toContainText(/Adjusted.*Mira#\w+ \(1\).*Paid €7.00/);
});
