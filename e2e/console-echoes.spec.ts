// An echo is an accidental second input, such as the second half of a double tap. It must not confirm what the first
// input put on the screen.

import { diceStudio, studio } from "./casino.ts";
import {
  atConsole,
  atWatchedConsole,
  centreOf,
  openForm,
  pressKeys,
  promptLine,
  refusal,
  stopClock,
  throughApi,
  typeEntry,
} from "./console.ts";
import { coups, expect, panel, screens, test } from "./fixtures.ts";
import { Link } from "./link.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Returns a supervisor's console, on a stopped clock, at a Dice52 table of theirs that waits for a throw. */
async function atThrow(casino, visit, screen) {
  await casino.start(diceStudio);
  const { page, sent } = await atWatchedConsole(casino, visit, "Sam", "supervisor", screen);
  const sam = throughApi(casino, "Sam");
  const player = await casino.guest();
  await sam.do("take-over");
  await sam.do("open");
  await player.do("sit", { seat: 1 });
  await player.do("bet", { bets: { base: "5.00", "odds-4": "5.00" } });
  await sam.do("close");
  await expect(promptLine(page)).toHaveText("Throw the dice");
  await stopClock(page);
  return { page, sent, sam };
}

/** Returns a dealer's console, on a stopped clock, at a baccarat table that has been dealt these cards. */
async function atDeal(casino, visit, cards, screen) {
  await casino.start(studio());
  const { page, sent } = await atWatchedConsole(casino, visit, "Ana", "dealer", screen);
  const ana = throughApi(casino, "Ana");
  await ana.openFirstRound();
  await ana.do("close");
  await ana.deal(cards);
  await expect(page.locator(".hand .card")).toHaveCount(cards.split(" ").length);
  await stopClock(page);
  return { page, sent };
}

/**
 * Presses Take back and waits until it is sent. Commands keep their order, so anything that an echo sent is in `sent`
 * by then.
 */
async function takeBack(page, sent) {
  await page.clock.runFor(1000);
  await page.keyboard.press("F2");
  await expect.poll(() => sent.at(-1)).toBe("take-back");
}

test("a double tap on the pad's last key does not pay, and a later tap does", async ({ casino, visit }) => {
  const { page, sent } = await atThrow(casino, visit, screens.tablet);
  await button(page, "Die 1 shows 3").tap();
  const finger = await centreOf(button(page, "Die 2 shows 4"));
  await page.touchscreen.tap(...finger);
  await expect(promptLine(page)).toHaveText("Seven!");
  await page.clock.runFor(300);
  await page.touchscreen.tap(...finger);
  await takeBack(page, sent);
  expect(sent).toEqual(["roll 34", "take-back"]);

  await button(page, "Die 1 shows 2").tap();
  await page.touchscreen.tap(...finger);
  await expect(page.locator(".go")).toBeVisible();
  await expect(async () => {
    await page.clock.runFor(600);
    await expect(page.locator(".go")).toBeEnabled({ timeout: 100 });
  }).toPass();
  await page.touchscreen.tap(...finger);
  await expect.poll(() => sent.slice(2)).toEqual(["roll 24", "confirm"]);
});

test("a double tap neither chooses the next card's suit nor takes two cards back", async ({ casino, visit }) => {
  const { page, sent } = await atDeal(casino, visit, "9S", screens.tablet);
  for (const name of ["2", "hearts", "hearts"]) await page.locator(".pad").getByLabel(name).first().tap();
  await page.clock.runFor(1000);
  for (const name of ["King", "diamonds"]) await page.locator(".pad").getByLabel(name).tap();
  await expect(page.locator(".hand .card")).toHaveCount(3);
  await page.getByRole("button", { name: "Take back" }).tap();
  await page.getByRole("button", { name: "Take back" }).tap();
  for (const name of ["Queen", "clubs"]) await page.locator(".pad").getByLabel(name).tap();
  await expect.poll(() => sent).toEqual(["card 2H", "card KD", "take-back", "card QC"]);
});

test("the space in a retyped throw does not confirm the old one, however slowly it comes", async ({
  casino,
  visit,
}) => {
  const { page, sent } = await atThrow(casino, visit);
  await pressKeys(page, "3 4\n", 200);
  await expect(promptLine(page)).toHaveText("Seven!");
  await page.clock.runFor(1000);
  await pressKeys(page, "3 5\n", 900);
  await expect(refusal(page)).toContainText("The dice are entered");
  await takeBack(page, sent);
  expect(sent).toEqual(["roll 34", "roll 35", "take-back"]);
});

test("a scanner's leading space or trailing Enter, and a held key, do not pay", async ({ casino, visit }) => {
  const { page, sent } = await atDeal(casino, visit, coups.playerNatural);
  await pressKeys(page, " AS\n", 5);
  await page.locator(".go").focus();
  await page.clock.runFor(1000);
  await pressKeys(page, "KS\n\n", 60);
  await page.clock.runFor(1000);
  await pressKeys(page, "qs", 200);
  await page.keyboard.down("Enter");
  await page.clock.runFor(1000);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await takeBack(page, sent);
  expect(sent).toEqual(["card AS", "card KS", "card qs", "take-back"]);
});

test("on a stalled link, Space does not confirm a throw that the screen has not shown", async ({ casino, visit }) => {
  let isStalled = false;
  const stall = (socket) => {
    const server = socket.connectToServer();
    server.onMessage((message) => {
      if (!isStalled) socket.send(message);
    });
  };
  const { page, sam } = await atThrow(casino, visit);
  await page.routeWebSocket(/stream/, stall);
  await page.clock.resume();
  await page.reload();
  await sam.do("roll", { dice: [3, 4] });
  await expect(promptLine(page)).toHaveText("Seven!");
  await stopClock(page);
  isStalled = true;
  await page.keyboard.press("F2");
  await pressKeys(page, "35\n", 200);
  await page.clock.runFor(1000);
  await pressKeys(page, " ", 100);
  await page.keyboard.press("F4");
  await expect.poll(() => sam.getTable()).toMatchObject({ phase: "throwing", view: { throw: { no_rolls: 1 } } });
});

test("on a stalled link, the console says that a card is not confirmed, and does not deal it twice", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const link = new Link();
  const page = await atConsole(casino, visit, "Ana", "dealer", screens.desktop, link.attach);
  const ana = throughApi(casino, "Ana");
  await ana.openFirstRound();
  await ana.do("close");
  await expect(promptLine(page)).toHaveText("Card to Player");
  link.stall();
  await typeEntry(page, "ks");
  await expect(refusal(page)).toContainText("has not confirmed that yet");
  await typeEntry(page, "ks");
  await typeEntry(page, "2h");
  await expect.poll(() => link.sent.flatMap(({ code }) => code?.toLowerCase() ?? [])).toEqual(["ks", "2h"]);
  link.restore();
  await expect(page.locator(".desk-hands .card")).toHaveCount(2);
  await expect(refusal(page)).toBeEmpty();
});

test("a repeated card is refused as long as the first is unanswered, and dealt afterwards", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const link = new Link();
  const prepare = (fresh) => Promise.all([link.attach(fresh), fresh.clock.install()]);
  const page = await atConsole(casino, visit, "Ana", "dealer", screens.desktop, prepare);
  const ana = throughApi(casino, "Ana");
  await ana.openFirstRound();
  await ana.do("close");
  await expect(promptLine(page)).toHaveText("Card to Player");
  await stopClock(page);
  link.stall();
  await pressKeys(page, "ks\nKS\n", 150);
  await expect(refusal(page)).toContainText("was not sent again");
  link.restore();
  await expect(promptLine(page)).toHaveText("Card to Banker");
  await expect(refusal(page)).toBeEmpty();
  await pressKeys(page, "ks\n", 150);
  await expect(page.locator(".desk-hands .card")).toHaveCount(2);
  expect(link.sent.flatMap(({ code }) => code ?? [])).toEqual(["ks", "ks"]);
});

test("on a stalled link, an adjustment that is entered again in a new form is paid once", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  const player = await casino.guest();
  await croupier.do("open");
  await player.do("sit", { seat: 1 });
  await player.do("bet", { bets: { base: "5.00", "odds-4": "5.00" } });
  await croupier.playThrows("3-3");
  const link = new Link();
  const prepare = (fresh) => Promise.all([link.attach(fresh), fresh.clock.install()]);
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop, prepare);
  await stopClock(page);
  link.stall();
  const adjust = async (reason) => {
    await button(page, "Supervise").press("Enter");
    await button(page, "Adjust a paid throw").press("Enter");
    await panel(page).getByLabel("Player’s number").fill("1");
    await panel(page).getByLabel("Amount").fill("7");
    await panel(page).getByLabel("Reason").fill(reason);
    await page.keyboard.press("Enter");
    await expect(panel(page).locator(".review")).toContainText("+€7.00");
    await page.clock.runFor(600);
    await button(page, "Confirm").press("Enter");
  };
  const adjustments = () => link.sent.filter(({ type }) => type === "adjust");
  await adjust("It was a five");
  await expect.poll(adjustments).toHaveLength(1);
  await page.keyboard.press("Escape");
  await adjust("A five");
  await expect(panel(page).getByRole("alert").last()).toContainText("was not sent again");
  expect(adjustments()).toHaveLength(1);
});

test("a double Enter on an action does not answer its question", async ({ casino, visit }) => {
  const { page, sent } = await atDeal(casino, visit, "9S");
  await page.getByRole("button", { name: "Cut card" }).focus();
  await pressKeys(page, "\n\n", 150);
  await expect(panel(page)).toBeVisible();
  await page.keyboard.press("Escape");
  await takeBack(page, sent);
  expect(sent).toEqual(["take-back"]);
});

const echoes = {
  "a double Enter": (page) => page.keyboard.press("Enter"),
  "a double click": async (page) => page.mouse.click(...(await centreOf(panel(page).locator(".primary")))),
  "a slow scan": (page) => pressKeys(page, "0107\n", 120),
};

test("no echo skips the review of an adjustment", async ({ casino, visit }) => {
  const { page, sent, sam } = await atThrow(casino, visit);
  await sam.do("roll", { dice: [3, 3] });
  await sam.do("confirm");
  await expect(promptLine(page)).toHaveText("Open betting");
  await openForm(page, "Adjust a paid throw");
  await panel(page).evaluate((dialog) => Promise.all(dialog.getAnimations().map((each) => each.finished)));
  await panel(page).getByLabel("Player’s number").fill("1");
  await panel(page).getByLabel("Reason").fill("It was a five");
  for (const [i, [name, echo]] of Object.entries(echoes).entries()) {
    await panel(page)
      .getByLabel("Amount")
      .fill(`${i + 1}`);
    await page.clock.runFor(1000);
    await panel(page).locator(".primary").press("Enter");
    await expect(panel(page).locator(".review"), name).toContainText(`+€${i + 1}.00`);
    await page.clock.runFor(name === "a slow scan" ? 1000 : 200);
    await echo(page);
  }
  await page.clock.runFor(1000);
  expect(sent).toEqual([]);
  await button(page, "Confirm").click();
  await expect(panel(page)).toHaveCount(0);
  expect(sent).toEqual(["adjust"]);
});
