// What the baccarat table shows: totals, the Win meter, winners, the roads and the squeeze.

import { betsOpen, control, coups, dealerCall, expect, meter, screens, sitDown, spot, test } from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

const quickly = { ...screens.desktop, reducedMotion: "reduce" };

test("a correction of a hand's first card gives the right total, and takes the win away", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit });
  await spot(page, "banker").click();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await dealer.finishRound("KD 4H 7S 4C");
  await expect(page.locator(".top-winners b")).toHaveText("€19.50");
  const correction = { of: "studio.1", player: ["2D", "7S"], banker: ["4H", "4C"], reason: "Misread" };
  await casino.staff("Sam", "supervisor").do("correct", correction);
  await expect(dealerCall(page)).toHaveText("Player wins 9 to 8");
  await expect(page.locator(".hand-total")).toHaveText(["9", "8"]);
  await expect(meter(page, "win")).toHaveText("€0.00");
  await expect(page.locator(".win b, .top-winners li")).toHaveCount(0);
});

test("a win stays on the meter only until the next round closes, and Rebet needs a bet that is open", async ({
  casino,
  visit,
}) => {
  const { dealer, page } = await sitDown({ casino, visit }, "side_bets_until_round = 2", quickly);
  await spot(page, "banker-pair").click();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await dealer.finishRound(coups.bankerNaturalPair);
  await expect(meter(page, "win")).toHaveText("€120.00");
  await dealer.do("open");
  await expect(control(page, "rebet")).toBeEnabled();
  await expect(meter(page, "win")).toHaveText("€120.00");
  await dealer.playResults("P");
  await expect(page.locator(".round-id")).toHaveText("#studio.3");
  await betsOpen(page);
  await expect(meter(page, "win")).toHaveText("€0.00");
  await expect(control(page, "rebet")).toBeDisabled();
});

test("each road shows its newest mark, and a mouse reaches the older ones", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit }, "", { viewport: screens.phone.viewport });
  await dealer.playResults(`${"PB".repeat(9)}B`);
  await expect(page.locator('[data-road="bead"] svg > g')).toHaveCount(19);
  for (const road of await page.locator("roads-board .road").all()) {
    await expect(road.locator("svg > g").last()).toBeInViewport({ ratio: 0.85 });
  }
  const bigEye = page.locator('[data-road="bigEye"]');
  const oldest = bigEye.locator("svg > g").first();
  await dealer.playResults("PPBBBPBPPPBBPB");
  await expect(oldest).not.toBeInViewport();
  await bigEye.hover();
  await page.mouse.wheel(0, -500);
  await expect(oldest).toBeInViewport();
  const { x, y, width } = await bigEye.boundingBox();
  await page.mouse.move(x + width - 2, y + 5);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 5, { steps: 4 });
  await page.mouse.up();
  await expect(oldest).not.toBeInViewport();
});

test("a player peels a squeezed card by hand, and the round takes no longer", async ({ casino, visit }) => {
  const settings = 'procedure = "squeeze"\nsqueeze_time = "10s"';
  const { dealer, page } = await sitDown({ casino, visit }, settings, screens.desktop, (fresh) =>
    fresh.clock.install(),
  );
  await dealer.do("close");
  await dealer.deal("KS 2H 8D 5C");
  for (const _ of [1, 2]) await dealer.do("reveal");
  const card = page.locator(".peelable");
  await expect(card).toHaveAttribute("data-card", "8D");
  await card.evaluate((lifted) => {
    for (const animation of lifted.getAnimations()) Object.assign(animation, { currentTime: 2000, playbackRate: 0 });
  });
  const { x, y, width, height } = await card.boundingBox();
  const dragFrom = async ([fromX, fromY], [toX, toY]) => {
    await page.mouse.move(x + fromX * width, y + fromY * height);
    await page.mouse.down();
    await page.mouse.move(x + toX * width, y + toY * height, { steps: 2 });
  };
  const face = card.locator("> .card-sides");

  await dragFrom([0.95, 0.95], [0.2, 0.45]);
  await expect(card.locator(".peel-flap")).toHaveCSS("clip-path", /^polygon/);
  await layoutChecker(page, "squeeze")("by-hand", false);
  await expect(face).toBeHidden();
  await page.mouse.up();
  await expect(card.locator(".peel-flap"), "it falls back").toHaveCSS("clip-path", "inset(50%)");
  await dragFrom([0.02, 0.5], [1.3, 0.5]);
  await expect(face).toBeVisible();
  await page.clock.fastForward(10_000);
  await expect(page.locator(".hand-total").first()).toHaveText("8");
  await expect(page.locator(".peel, .bent")).toHaveCount(0);
});

test("a natural's badge lies on the lower half of its cards, which leaves their ranks readable", async ({
  casino,
  visit,
}) => {
  const { dealer, page } = await sitDown({ casino, visit }, "", quickly);
  await dealer.finishRound(coups.playerNatural);
  await expect(dealerCall(page)).toHaveText("Player wins 9 to 7");
  for (const screen of ["desktop", "phone", "short-phone"]) {
    await page.setViewportSize(screens[screen].viewport);
    const cards = await page.locator(".hand-cards").first().boundingBox();
    const badge = await page.locator(".hand-natural").first().boundingBox();
    expect(badge.y, screen).toBeGreaterThan(cards.y + cards.height / 2);
    expect(badge.y + badge.height, screen).toBeLessThanOrEqual(cards.y + cards.height);
  }
});

test("the shoe and the discard holder keep clear of the third cards", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit }, "", quickly);
  await dealer.finishRound(coups.bankerSixOfThree);
  await expect(dealerCall(page)).toContainText("Banker wins");
  await layoutChecker(page, "desktop-en")("third-cards");
  const holder = await page.locator(".holder").boundingBox();
  const shoe = await page.locator(".shoe").boundingBox();
  const left = await page.locator(".third .card").first().boundingBox();
  const right = await page.locator(".third .card").last().boundingBox();
  expect(holder.x + holder.width).toBeLessThan(left.x);
  expect(right.x + right.width).toBeLessThan(shoe.x);
});
