import { diceStudio, studio } from "./casino.ts";
import { atConsole, password, pressPrimary, promptLine, refusal, scan, supervise, typeEntry } from "./console.ts";
import {
  betsOpen,
  cardsOf,
  coups,
  dealerCall,
  expect,
  expectAccessible,
  meter,
  notices,
  openPanel,
  panel,
  screens,
  spot,
  test,
} from "./fixtures.ts";

const barcodes = 'barcodes = { "0107" = "7H", "0213" = "KS", "0302" = "2D" }';

/** Runs in the page: installs a fake voice that records what is spoken in `window.spoken`. */
function listen() {
  window.spoken = [];
  window.SpeechSynthesisUtterance = function (text) {
    this.text = text;
  };
  speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
  speechSynthesis.speak = ({ text }) => text && window.spoken.push(text);
}

test("a double read counts once, two like cards both do, and what is wrong is refused aloud", async ({
  casino,
  visit,
}) => {
  await casino.start(studio(`burn = false\ndecks = 2\ndouble_read_time = "2s"\n${barcodes}`));
  const page = await atConsole(casino, visit, "Ana", "dealer", screens.desktop, (each) => each.addInitScript(listen));
  for (const next of ["Shuffle a new shoe", "Open betting", "Betting is open"]) await pressPrimary(page, next);
  await page.keyboard.press("F7");
  await expect(promptLine(page)).toHaveText("Card to Player");
  await scan(page, "0107", "0107", "0107");
  await expect(promptLine(page)).toHaveText("Card to Banker");
  expect([await cardsOf(page, "player"), await cardsOf(page, "banker")]).toEqual(["7H", ""]);
  const doubleReadEnd = (await page.evaluate(() => performance.now())) + 2000;
  await page.waitForFunction((until) => performance.now() > until, doubleReadEnd);
  await scan(page, "0107");
  await expect.poll(() => cardsOf(page, "banker")).toBe("7H");

  await typeEntry(page, "7h");
  await expect(refusal(page)).toContainText("Impossible card");
  await scan(page, "9999");
  await expect(refusal(page)).toContainText("Unknown card");
  // A scan in the middle of a chat message counts as a card, and stays out of the chat.
  await page.getByRole("textbox").fill("Good luck");
  await scan(page, "0213", "0302");
  await expect(page.getByRole("textbox")).toHaveValue("Good luck");
  await expect(promptLine(page)).toHaveText("Banker wins 9 to 7");
  await expect(page.locator(".remark")).toHaveCount(0);
  await scan(page, "AS");
  await expect(refusal(page)).toContainText("One card too many");
  expect((await page.evaluate(() => window.spoken)).map((line) => line.split(" ")[0])).toEqual([
    "Impossible",
    "Unknown",
    "One",
  ]);

  await page.keyboard.press("F4");
  await expect(promptLine(page)).toHaveText("Enter the card to discard");
  await page.getByRole("button", { name: "Ace" }).click();
  await page.getByRole("button", { name: "spades" }).click();
  await expect(page.locator(".desk-facts")).toContainText("Discarded:A");
  await expect(promptLine(page)).toHaveText("Banker wins 9 to 7");
});

test("six scanners name their places, and a carried card is asked for but never shown", async ({ casino, visit }) => {
  await casino.start(studio(`burn = false\nprocedure = "six-scanner"\n${barcodes}`));
  const page = await atConsole(casino, visit, "Ana");
  for (const next of ["Shuffle a new shoe", "Open betting", "Betting is open"]) await pressPrimary(page, next);
  await page.keyboard.press("F7");
  await expect(promptLine(page)).toHaveText("Card to place 1");
  await scan(page, "6:0302", "5:0107", "1:9S", "3:0213", "2:0213", "4:5C");
  await expect(promptLine(page)).toHaveText("Turn Player’s first card");
  for (let shown = 0; shown < 4; shown++) await pressPrimary(page);
  await pressPrimary(page, "Open betting");
  await page.keyboard.press("F8");
  await panel(page).getByRole("button", { name: "Cut card" }).press("Enter");
  await expect(promptLine(page)).toHaveText("Last round of the shoe");
  await pressPrimary(page, "Betting is open");
  await page.keyboard.press("F7");
  await expect(promptLine(page)).toHaveText("Carried card to place 1");
  await scan(page, "1:0302");
  await expect(refusal(page)).toContainText("not the carried card");
  await scan(page, "1:0107");
  await expect(promptLine(page)).toHaveText("Carried card to place 2");
  expect(await page.content()).not.toMatch(/7H|2D|0107/);
});

test("a call, a pause, a correction and a hand-over, as the dealers, the supervisor and a player see them", async ({
  casino,
  visit,
}) => {
  await casino.start(studio("burn = false"));
  const dealer = await atConsole(casino, visit, "Ana");
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor");
  const player = await visit("/tables/studio", screens.phone);
  for (const next of ["Shuffle a new shoe", "Open betting", "Betting is open"]) await pressPrimary(dealer, next);
  await expect(promptLine(supervisor)).toHaveText("Ana is dealing");
  await betsOpen(player);
  await spot(player, "player").click();
  await expect(meter(player, "balance")).toHaveText("€9,990.00");
  await dealer.keyboard.press("F7");
  await dealer.keyboard.press("F9");
  await panel(dealer).getByRole("button", { name: "Call supervisor" }).press("Enter");
  await expect(promptLine(dealer)).toHaveText("Wait for the supervisor");
  await expect(player.locator(".halt")).toContainText("called a supervisor");
  await supervise(supervisor, "Pause the table", "New cards");
  await expect(panel(supervisor)).toHaveCount(0);
  await supervisor.getByRole("button", { name: "Release the round" }).click();
  await expect(player.locator(".halt")).toHaveText("Table paused: New cards");
  for (const card of coups.playerNatural.split(" ")) await typeEntry(dealer, card);
  await pressPrimary(dealer, "Table paused");
  await expect(meter(player, "balance")).toHaveText("€10,010.00");

  await supervise(supervisor, "Correct a paid round", "#studio.1", "2s kd", "2h 5c", "Misread");
  await expect(panel(supervisor).getByRole("alert").last()).toContainText("drawing rules");
  await panel(supervisor).getByLabel("Player’s cards").fill("6s kd");
  await supervisor.keyboard.press("Enter");
  await expect(panel(supervisor).locator(".review b")).toHaveText("#studio.1: Banker wins 7 to 6");
  await expect(meter(player, "balance")).toHaveText("€10,010.00");
  await panel(supervisor).getByRole("button", { name: "Confirm" }).click();
  await expect(dealerCall(player)).toHaveText("Banker wins 7 to 6");
  await expect(meter(player, "balance")).toHaveText("€9,990.00");
  await expect(notices(player)).toContainText("corrected round #studio.1: Misread");
  await expect(player.locator('[data-road="bead"]')).toHaveAttribute("aria-label", "Bead Road: Banker");
  await openPanel(player, "History");
  await expect(panel(player).locator("summary")).toHaveText([
    /^CorrectionBanker wins.*-€20.00/,
    /^Corrected laterPlayer wins.*\+€10.00/,
  ]);
  await expectAccessible(player);
  await supervisor.locator(".staff-bar .button").click();
  await expect(panel(supervisor).locator(".line").first()).toContainText(/Corrected: Misread.*Sam.*Taken back €20.00/);
  await expectAccessible(supervisor);

  await dealer.getByRole("button", { name: "Hand over" }).click();
  await expect(promptLine(dealer)).toHaveText("The table is free");
  await dealer.getByRole("button", { name: "Sign out" }).click();
  await dealer.getByLabel("Name").fill("Sam");
  await dealer.getByLabel("Password").fill("not the password");
  await dealer.keyboard.press("Enter");
  await expect(dealer.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await dealer.getByLabel("Password").fill(password);
  await dealer.keyboard.press("Enter");
  await expect(promptLine(dealer)).toHaveText("The table is free");
  await pressPrimary(dealer, "Table paused");
  casino.run("audit");
});

test("a croupier runs Dice52 by touch, takes a throw back, and a supervisor adjusts one", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const page = await atConsole(casino, visit, "Sam", "supervisor", screens.tablet);
  const player = await casino.guest();
  const tap = (name) => page.getByRole("button", { name }).tap();
  await tap("Take the table");
  await expect(promptLine(page)).toHaveText("Open a new series");
  await tap("Open a new series");
  await expect(promptLine(page)).toHaveText("Betting is open");
  await player.do("sit", { seat: 1 });
  await player.do("bet", { bets: { base: "5.00", "odds-4": "5.00", "total-6": "10.00" } });
  for (const name of ["Close now", "Die 1 shows 3", "Die 2 shows 4"]) await tap(name);
  await expect(promptLine(page)).toHaveText("Seven!");
  for (const name of ["Take back", "Die 1 shows 3", "Die 2 shows 3"]) await tap(name);
  await expect(promptLine(page)).toHaveText("6 · One field on");
  await expectAccessible(page);
  await pressPrimary(page, "Open betting");
  await expect(page.locator(".winners-list b")).toHaveText("€70.00");
  await supervise(page, "Adjust a paid throw", undefined, "1", "-70", "It was a five");
  await expect(panel(page).locator(".review")).toContainText("(1) -€70.00");
  await panel(page).getByRole("button", { name: "Confirm" }).tap();
  await expect.poll(async () => (await player.call("GET", "/me")).balance).toBe("9980.00");
});

test("players are told when the dealer has vanished, and their bets stand", async ({ casino, visit }) => {
  await casino.start(studio('away_time = "1s"'));
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await visit("/tables/studio");
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
  await dealer.do("close");
  await expect(page.locator(".halt")).toHaveText("The dealer is away just now. Your bets are safe.");
  await dealer.deal(coups.playerNatural);
  await dealer.do("confirm");
  await expect(meter(page, "balance")).toHaveText("€10,010.00");
});

test("a card is not lost to a question or to the chat, and the dealer sees the burn card and the stakes", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const page = await atConsole(casino, visit, "Ana", "dealer");
  for (const next of ["Shuffle a new shoe", "Show the first card"]) await pressPrimary(page, next);
  await typeEntry(page, "6s");
  await expect(page.locator(".burn-card .card")).toHaveAttribute("data-card", "6S");
  await pressPrimary(page, "Betting is open");
  await (await casino.guest()).do("bet", { bets: { tie: "5.00", banker: "20.00" } });
  await expect(page.locator(".desk-stakes")).toHaveText("Stake €25.00");
  await page.keyboard.press("F7");
  await expect(promptLine(page)).toHaveText("Card to Player");

  await page.getByRole("textbox").fill("qd");
  await page.keyboard.press("Enter");
  await expect(refusal(page)).toContainText("went into the chat");
  await page.keyboard.press("F8");
  await typeEntry(page, "5c");
  await expect.poll(() => cardsOf(page, "player")).toBe("5C");
  await expect(panel(page).getByRole("button", { name: "Cut card" })).toBeEnabled();
  await page.keyboard.press("Enter");
  await expect(page.locator(".desk-facts .cut-card")).toBeVisible();
  await page.keyboard.press("F9");
  await typeEntry(page, "td");
  await expect.poll(() => cardsOf(page, "banker")).toBe("TD");
  await expect(panel(page).getByRole("textbox")).toHaveValue("");
  await expect(page.locator(".remark")).toHaveCount(0);
});

test("a supervisor who is called sees why", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  await dealer.do("call-supervisor", { reason: "A card is torn" });
  const page = await atConsole(casino, visit, "Sam", "supervisor");
  await expect(page.locator(".say-hint")).toHaveText("A card is torn");
});
