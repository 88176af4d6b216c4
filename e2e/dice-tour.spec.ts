import { diceStudio } from "./casino.ts";
import { dicePhase, showPart, tapField } from "./dice.ts";
import { expect, openPanel, screens, spot, test } from "./fixtures.ts";
import { layoutChecker, panels, tourOptions, tours } from "./tour.ts";

async function seatOthers(casino) {
  const others = [
    [2, "Mirela", { "odds-9": "25.00", "odds-13": "10.00" }],
    [3, "金龙", { "odds-13": "50.00" }],
    [5, "Maximiliane von Au", { "odds-24": "5.00" }],
  ];
  for (const [seat, nickname, bets] of others) {
    const guest = await casino.guest();
    await guest.call("PUT", "/me/nickname", { nickname });
    await guest.do("sit", { seat });
    await guest.do("bet", { bets: { base: "5.00", ...bets } });
  }
}

const everyday = ["laptop, ro-RO", "short-phone, de-DE", "small-landscape, de-DE"];

for (const [screen, locale] of tours) {
  test(`dice tour: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(diceStudio);
    const croupier = casino.staff("Ana");
    const page = await visit("/tables/studio", { ...screens[screen], locale });
    const checkLayout = layoutChecker(page, `dice-${screen}-${locale.slice(0, 2)}`);
    const phase = (name) => dicePhase(page, name);
    const land = async (dice) => {
      await croupier.do("close");
      await croupier.do("roll", { dice });
      await croupier.do("confirm");
      await phase("paid");
    };

    await phase("waiting");
    await checkLayout("waiting");
    await croupier.do("open");
    await phase("betting");
    await checkLayout("alone");
    await seatOthers(casino);
    for (const bet of ["odds-4", "odds-10", "odds-16", "white-6", "white-double-2", "total-9"]) {
      await tapField(page, bet);
    }
    await expect(page.locator(".seat[data-playing]")).toHaveCount(4);
    await checkLayout("joined");
    await showPart(page, "main");

    await croupier.playThrows("1-2 2-2 5-6 4-5 6-6 1-4 2-6 1-3 5-5");
    await expect(page.locator('[data-field="9"] .marker')).toBeVisible();
    await phase("betting");
    await checkLayout("under-way");
    await land([2, 4]);
    await expect(page.locator(".pit-win")).toContainText("70");
    await checkLayout("won", false);

    await croupier.do("open");
    await phase("betting");
    await tapField(page, "seven");
    await expect(page.locator('[data-control="undo"]')).toBeEnabled();
    await page.locator(".take-down").click();
    await checkLayout("take-down");
    await land([3, 4]);
    await expect(page.locator(".ladder")).toBeVisible();
    await checkLayout("seven");
    await croupier.do("open");
    await phase("betting");
    await showPart(page, "main");
    await checkLayout("ladder");
    await casino.staff("Sam", "supervisor").do("void", { reason: "A die left the table" });
    await phase("void");
    await checkLayout("void");

    for (const i of [0, 1, 5]) {
      await openPanel(page, panels[locale.slice(0, 2)][i]);
      await checkLayout(`panel-${panels.en[i].toLowerCase()}`);
      await page.keyboard.press("Escape");
    }
    await page.locator('a[href="/"]').click();
    await expect(page.locator(".dice-glance")).toBeVisible();
    await checkLayout("lobby");
  });
}

test("dice tour: on a phone held sideways, a player's tag stays inside their seat", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  await casino.staff("Ana").do("open");
  await seatOthers(casino);
  const page = await visit("/tables/studio", screens["small-landscape"]);
  await dicePhase(page, "betting");
  await layoutChecker(page, "dice-small-landscape-en")("tags");
  const seat = await page.locator('.seat[data-seat="2"]').boundingBox();
  const tag = await page.locator('.seat[data-seat="2"] .player-tag').boundingBox();
  expect(tag.width).toBeLessThan(seat.width);
  expect(tag.y + tag.height).toBeLessThan(seat.y + seat.height);
});

test("dice tour: the track's rows are joined at their ends", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const page = await visit("/tables/studio", screens.phone);
  await dicePhase(page, "waiting");
  await layoutChecker(page, "dice-phone-en")("joins");
  const lastOfRow = page.locator('[data-field="5"]');
  const lower = await lastOfRow.boundingBox();
  const upper = await page.locator('[data-field="6"]').boundingBox();
  const join = await lastOfRow.evaluate((field) => Number.parseFloat(getComputedStyle(field, "::before").height));
  expect(lower.y - join).toBeLessThanOrEqual(upper.y + upper.height);
});

test("dice tour: an operator's own board", async ({ casino, visit }) => {
  await casino.start(`${diceStudio}
board.base_stake = "12.50"
board.odds_fields = [{ field = 1, pays = "1:6", diamond = true }, { field = 30, pays = "200" }, { field = 51, pays = "10000" }]
board.chip_fields = [{ field = 8, pays = "2.50" }, { field = 52, pays = "12345" }]`);
  await casino.staff("Ana").do("open");
  const page = await visit("/tables/studio", { ...screens.phone, locale: "de-DE" });
  await expect(page.locator('.pit[data-phase="betting"]')).toBeVisible();
  await spot(page, "odds-30").click();
  await expect(spot(page, "base")).toContainText("Ihr Einsatz: 12,50 €");
  await layoutChecker(page, "dice-phone-de")("own-board");
});
