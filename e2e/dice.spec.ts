import { diceStudio } from "./casino.ts";
import { dicePhase as phase } from "./dice.ts";
import { expect, expectAccessible, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";

const atField = (page, field) => expect(page.locator(`[data-field="${field}"] .marker`)).toBeVisible();
const diceOf = (page) => page.locator(".pit .die").evaluateAll((dice) => dice.map((die) => Number(die.dataset.die)));

test("two seats and a side bettor play a series, and the side bettor rides a seven into the next", async ({
  casino,
  visit,
}) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  await croupier.do("open");
  const desk = await visit("/tables/studio");
  const phone = await visit("/tables/studio", screens.phone);
  const side = await visit("/tables/studio", screens.phone);

  await desk.getByRole("button", { name: "Seat 3" }).click();
  await expect(desk.locator(".seat[data-own]")).toContainText("3");
  await spot(desk, "odds-9").click();
  await spot(phone, "odds-4").tap();
  await spot(side, "white-6").tap();
  await spot(side, "white-6").tap();
  await spot(side, "double-2").tap();
  await expect(meter(desk, "balance")).toHaveText("€9,985.00");
  await expect(meter(phone, "balance")).toHaveText("€9,985.00");
  await expect(meter(side, "balance")).toHaveText("€9,970.00");
  await expect(side.locator(".seat[data-playing]")).toHaveCount(2);
  await expect(phone.locator(".seat[data-shooter][data-own]")).toBeVisible();
  await expectAccessible(phone);

  await croupier.playThrows("2-2 1-5");
  await atField(side, 2);
  await expect(meter(side, "balance")).toHaveText("€10,300.00");
  await expect(meter(desk, "bonus")).toHaveText("€2.00");
  await phase(side, "betting");
  await spot(side, "odds-13").tap({ force: true });
  await expect(side.locator(".bubble")).toHaveText("The series is under way. You can join the next one.");
  await side.getByRole("button", { name: "Take down" }).tap();
  await spot(side, "white-6").tap();
  await expect(meter(side, "balance")).toHaveText("€10,310.00");

  await croupier.playThrows("1-2 5-6");
  await expect(side.getByRole("button", { name: "Take down" })).toHaveAttribute("aria-pressed", "false");
  await expect(meter(phone, "secured")).toHaveText("€20.00");
  await expect(desk.locator(".pit-hint")).toHaveText("5 more throws without a 7, and field 9 pays you 4:1.");
  await atField(side, 4);
  await phase(side, "betting");
  await spot(side, "seven").tap();
  await expect(meter(side, "balance")).toHaveText("€10,300.00");
  await croupier.do("close");
  await croupier.do("roll", { dice: [6, 1] });
  await croupier.do("confirm");
  for (const page of [desk, phone, side]) {
    await expect(page.locator(".pit-hint")).toContainText("A 7 ends the series");
    expect(await diceOf(page)).toEqual([6, 1]);
    await atField(page, 4);
  }
  await expect(meter(desk, "bet")).toHaveText("€0.00");
  await expect(meter(phone, "balance")).toHaveText("€10,005.00");

  await croupier.do("open");
  await phase(side, "betting");
  await side.getByRole("button", { name: "Ride for €270.00" }).tap();
  await expect(side.getByRole("button", { name: "Ride for" })).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(side);
  for (const page of [desk, phone]) await page.getByRole("button", { name: "Rebet" }).click();
  await expect(desk.locator(".seat[data-playing]")).toHaveCount(2);
  await expect(desk.locator(".seat[data-shooter][data-own]")).toBeVisible();
  await expectAccessible(desk);
  await croupier.playThrows("3-4");
  await expect(side.locator(".rungs [aria-current]")).toHaveText("26:1");
  await expect(side.getByRole("button", { name: "Collect €270.00" })).toHaveAttribute("aria-pressed", "true");
  await croupier.do("close");
  await expect(meter(side, "balance")).toHaveText("€10,570.00");
  await openPanel(side, "History");
  await expect(panel(side).locator("summary").first()).toContainText("+€260.00");
  await expect(panel(side).locator(".past").nth(1)).toContainText("Seven won, and went up the ladder");
  await expect(panel(side).locator("summary").last()).toContainText("2 + 2 = 4");
  await expectAccessible(side);
  expect(casino.run("audit")).toContain("Everything agrees");
});

test("Help heads the chip fields' amounts as prizes, and not as odds", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  for (const [locale, help, heads] of [
    ["zh-CN", "帮助", ["筹码格", "派彩金额"]],
    ["de-DE", "Hilfe", ["Jetonfelder", "Gewinn"]],
  ]) {
    const page = await visit("/tables/studio", { ...screens.desktop, locale });
    await openPanel(page, help);
    await expect(panel(page).locator("thead", { hasText: heads[0] }).locator("th")).toHaveText(heads);
  }
});

test("the hint promises nothing once a player has passed the last field that pays them", async ({ casino, visit }) => {
  await casino.start(`${diceStudio}
board.odds_fields = [{ field = 1, pays = "1:6" }, { field = 52, pays = "10000" }]
board.chip_fields = [{ field = 2, pays = "0.50" }]`);
  const croupier = casino.staff("Ana");
  await croupier.do("open");
  const page = await visit("/tables/studio");
  await spot(page, "odds-1").click();
  await expect(meter(page, "bet")).toHaveText("€15.00");
  await croupier.playThrows("2-2 1-5");
  await atField(page, 2);
  await expect(page.locator(".pit-hint")).toHaveText("50 more throws without a 7, and the series reaches field 52.");
});
