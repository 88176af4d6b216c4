import { studios } from "./casino.ts";
import {
  askServer,
  control,
  coups,
  euros,
  expect,
  expectAccessible,
  meter,
  notices,
  panel,
  screens,
  spot,
  test,
} from "./fixtures.ts";
import { Link } from "./link.ts";
import { cell, cellOpen, openTables } from "./multi.ts";

const tables = ["t1", "t2", "t3", "t4"];

test("four tables are played on one socket through a reconnection, and the balances agree", async ({
  casino,
  visit,
}) => {
  await casino.start(studios(4));
  const [first, second, third, fourth] = await openTables(casino, 4);
  const link = new Link();
  const page = await visit("/", screens.phone, link.attach);
  await page.getByRole("link", { name: "Several tables" }).tap();
  for (const table of tables) {
    await cellOpen(page, table);
    await expect(cell(page, table)).toBeInViewport({ ratio: 0.95 });
  }
  for (const table of ["t1", "t2", "t3"]) await spot(cell(page, table), "player").tap();
  await control(cell(page, "t2"), "double").tap();
  await expect(meter(page, "bet")).toHaveText("€40.00");
  await expect(meter(page, "balance")).toHaveText("€9,960.00");
  expect(link.socketsOpened).toBe(1);
  await expectAccessible(page);

  // The link goes with one answer and one bet on their way, while the tables are at four different stages.
  await third.do("close");
  await third.deal("KS 4H");
  link.stall("down");
  await spot(cell(page, "t4"), "banker").tap();
  await expect.poll(async () => (await askServer(page, "/me")).balance).toBe("9950.00");
  link.stall("up");
  await spot(cell(page, "t1"), "tie").tap();
  await link.cut();
  await first.playResults("P");
  await second.finishRound(coups.bankerNaturalPair);
  await third.deal("QD");
  link.restore();

  await expect(cell(page, "t3").locator(".card")).toHaveCount(3);
  await expect(spot(cell(page, "t4"), "banker")).toHaveText(/Your bet: €10.00$/);
  await expect(meter(page, "balance")).toHaveText("€9,970.00");
  const told = [];
  for (const _ of tables) {
    // A notice that arrives late can take the first one's place, so each is read and dismissed in one step.
    const readAndDismiss = (notice) => {
      notice.nextElementSibling.click();
      return notice.textContent;
    };
    told.push(await notices(page).first().evaluate(readAndDismiss));
  }
  expect(told.toSorted()).toEqual([
    "Table 1 · While you were away: Player wins 9 to 8 (+€10.00)",
    "Table 1 · Your bet was not placed: €10.00 on Tie (#t1.1). Betting has closed since.",
    "Table 2 · While you were away: Banker wins 8 to 0 (-€20.00)",
    "Table 4 · Your bet was placed: €10.00 on Banker (#t4.1).",
  ]);

  await control(cell(page, "t1"), "rebet").tap();
  await expect(cell(page, "t1").locator(".cell-stake")).toHaveText("Bet €10.00");
  await third.deal("4C");
  await Promise.all([
    third.do("confirm"),
    fourth.finishRound(coups.bankerSixOfThree),
    first.finishRound(coups.tieAtSix),
  ]);
  await expect(cell(page, "t4").locator(".win")).toHaveText("You win€19.50");
  await expect(meter(page, "balance")).toHaveText("€9,989.50");
  const { rounds } = await askServer(page, "/me/history");
  const net = rounds.reduce((total, line) => total + Number(line.returned) - Number(line.staked), 0);
  expect([euros(10_000 + net), euros((await askServer(page, "/me")).balance)]).toEqual(["€9,989.50", "€9,989.50"]);
  expect(link.socketsOpened).toBe(2);
  expect(casino.run("audit")).toContain("Everything agrees");
});

test("a paid round leaves the Bet total at once, and the Win total at the next bet", async ({ casino, visit }) => {
  await casino.start(studios(2));
  const [first, second] = await openTables(casino, 2);
  const page = await visit("/multi");
  await cellOpen(page, "t2");
  await spot(cell(page, "t1"), "player").click();
  await spot(cell(page, "t2"), "player").click();
  await expect(meter(page, "bet")).toHaveText("€20.00");
  await first.finishRound(coups.playerNatural);
  await expect(meter(page, "win")).toHaveText("€20.00");
  await expect(meter(page, "bet")).toHaveText("€10.00");

  await spot(cell(page, "t2"), "player").click();
  await expect(meter(page, "bet")).toHaveText("€20.00");
  await expect(meter(page, "win")).toHaveText("€0.00");
  await first.do("open");
  await cellOpen(page, "t1");
  await second.finishRound(coups.playerNatural);
  await expect(meter(page, "win")).toHaveText("€40.00");
  await expect(meter(page, "bet")).toHaveText("€0.00");

  await page.getByRole("button", { name: "Remove: Table 2" }).click();
  await expect(cell(page, "t2")).toHaveCount(0);
  await expect(notices(page), "paid bets are not said to stand").toHaveCount(0);
});

test("while one table's card is squeezed, the balance follows a bet at another and hides the win", async ({
  casino,
  visit,
}) => {
  await casino.start(studios(2, 'procedure = "squeeze"\nsqueeze_time = "10s"'));
  const [first] = await openTables(casino, 2);
  const page = await visit("/multi", screens.desktop, (fresh) => fresh.clock.install());
  await cellOpen(page, "t2");
  await spot(cell(page, "t1"), "player").click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
  await first.do("close");
  await first.deal(coups.playerNatural);
  for (const _ of [1, 2, 3, 4]) await first.do("reveal");
  await first.do("confirm");
  await expect(cell(page, "t1").locator(".bent")).toBeVisible();

  await spot(cell(page, "t2"), "banker").click();
  await expect(meter(page, "balance")).toHaveText("€9,980.00");
  expect((await askServer(page, "/me")).balance).toBe("10000.00");
  await expect(cell(page, "t1").locator(".bent")).toBeVisible();
  await page.clock.fastForward(10_000);
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
  await expect(cell(page, "t1").locator(".hand-total")).toHaveText(["9", "7"]);
});

test("a table with a fault starts again by itself, and the others never notice", async ({ casino, visit }) => {
  await casino.start(studios(2));
  await openTables(casino, 2);
  const link = new Link();
  const page = await visit("/multi", screens.desktop, link.attach);
  await cellOpen(page, "t2");
  casino.sql(
    "CREATE TRIGGER jam BEFORE INSERT ON journal WHEN NEW.book = 't1' BEGIN SELECT RAISE(ABORT, 'jammed'); END",
  );
  await spot(cell(page, "t1"), "player").click();
  const subscriptionsTo = (table) =>
    link.sent.filter((sent) => sent.type === "subscribe" && sent.table_id === table).length;
  await expect.poll(() => subscriptionsTo("t1")).toBeGreaterThan(1);
  await spot(cell(page, "t2"), "banker").click();
  await expect(cell(page, "t2").locator(".cell-stake")).toHaveText("Bet €10.00");
  casino.sql("DROP TRIGGER jam");
  await expect(cell(page, "t1").locator(".cell-offline")).toBeEmpty();
  await expect(cell(page, "t1").locator("[data-unanswered]")).toHaveCount(0);
  await expect(meter(page, "balance")).toHaveText(euros((await askServer(page, "/me")).balance));
  expect([subscriptionsTo("t2"), link.socketsOpened]).toEqual([1, 1]);
});

test("at most eight tables are chosen, and the choice is kept", async ({ casino, visit }) => {
  await casino.start(studios(9));
  const page = await visit("/multi");
  await expect(page.locator("table-cell")).toHaveCount(4);
  await page.getByRole("button", { name: "Choose tables" }).click();
  const switches = await panel(page).getByRole("switch").all();
  for (const each of switches.slice(0, 8)) await each.check();
  await expect(switches[8]).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(cell(page, "t8")).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "Remove: Table 2" }).click();
  await page.reload();
  await expect(page.locator("table-cell h2")).toHaveText([1, 3, 4, 5, 6, 7, 8].map((n) => `Table ${n}`));
});

test("the second half of a double tap does not land on what the first has uncovered", async ({ casino, visit }) => {
  await casino.start(studios(3));
  await casino.staff("Ana").at("t1").openFirstRound();
  const page = await visit("/multi", screens.phone);
  const cells = page.locator("table-cell");
  await cells.first().locator('.spot[data-bet="player"]').dblclick();
  await expect(meter(page, "bet")).toHaveText("€20.00");
  await cells.first().locator(".cell-head button").dblclick();
  await expect(page.locator(".table-notice")).toContainText("Table 1 · Your bets of €20.00 stand.");
  await expect(cells).toHaveCount(2);

  // A browser need not count a finger's taps, so both halves come as first clicks.
  await page.reload();
  await cells.first().evaluate((first) => {
    const { x, y } = first.querySelector(".cell-head button").getBoundingClientRect();
    const at = { bubbles: true, detail: 1, clientX: x + 9, clientY: y + 9, pointerType: "touch" };
    for (const _ of [1, 2]) {
      const target = document.elementFromPoint(at.clientX, at.clientY);
      for (const type of ["pointerdown", "click"]) target.dispatchEvent(new PointerEvent(type, at));
    }
  });
  await expect(cells).toHaveCount(1);
});
