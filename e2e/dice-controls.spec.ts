import { diceStudio } from "./casino.ts";
import { dicePhase, tapField } from "./dice.ts";
import { control, expect, meter, screens, spot, test } from "./fixtures.ts";
import { Link } from "./link.ts";

const ownSeat = (page) => page.locator(".seat[data-own]");
const throwButton = (page) => page.getByRole("button", { name: "Throw", exact: true });

async function atCroupiersTable({ casino, visit }, settings = "", prepare = undefined) {
  await casino.start(settings + diceStudio);
  const croupier = casino.staff("Ana");
  await croupier.do("open");
  const page = await visit("/tables/studio", screens.phone, prepare);
  await dicePhase(page, "betting");
  return { croupier, page };
}

test("a player who is alone throws without waiting, and Throw keeps the focus", async ({ casino, visit }) => {
  await casino.start('[[table]]\nid = "studio"\ngame = "dice52"\nbetting_time = "10m"\nbetween_throws = "10m"');
  const page = await visit("/tables/studio", screens.phone);
  await expect(page.locator(".pit-hint")).toContainText("Tap a gold field");
  await spot(page, "odds-4").tap();
  await expect(page.locator(".pit-hint")).toHaveText("You are in, and alone here. Press Throw to start now.");
  await throwButton(page).focus();
  await page.keyboard.press("Enter");
  await expect(page.locator(".latest span")).toHaveCount(1);
  await dicePhase(page, "betting");
  await expect(throwButton(page)).toBeFocused();

  // After a seven, the player must join again before there is anything to throw.
  if ((await page.locator(".latest span").textContent()) === "7") await spot(page, "odds-4").tap();
  await expect(throwButton(page)).toBeEnabled();
  await (await casino.guest()).do("sit", { seat: 4 });
  await expect(throwButton(page)).toBeDisabled();
});

test("everyone sees the time that the shooter has, whose button takes the focus", async ({ casino, visit }) => {
  await casino.start('[[table]]\nid = "studio"\ngame = "dice52"\nbetting_time = "10m"\nthrow_time = "90s"');
  const shooter = await visit("/tables/studio", screens.phone);
  await dicePhase(shooter, "betting");
  await spot(shooter, "odds-4").tap();
  await expect(throwButton(shooter)).toBeEnabled();
  const command = { id: "a", round: "studio.1", type: "ready" };
  await shooter.request.post(`${casino.url}/api/v1/tables/studio/commands`, { data: command });
  await expect(throwButton(shooter)).toBeFocused();
  for (const page of [shooter, await visit("/tables/studio")]) {
    await expect(page.getByRole("timer", { name: /^\d\d seconds left to throw$/ })).toHaveText(/^\d\d$/);
  }
});

test("a double tap on a seat sits down, and a refused tap on a field takes none", async ({ casino, visit }) => {
  const link = new Link();
  const { page } = await atCroupiersTable({ casino, visit }, '[guests]\nbalance = "12.00"\n', link.attach);
  await spot(page, "odds-4").tap();
  await expect(page.locator(".bubble")).toHaveText("Your balance is too low.");
  await expect(page.locator(".seat[data-taken]")).toHaveCount(0);
  // The second click comes when the seat is the player's own, as on a fast link.
  await page.locator('.seat[data-seat="3"]').evaluate(async (seat) => {
    const isOwn = new Promise((resolve) =>
      new MutationObserver(resolve).observe(seat, { attributeFilter: ["data-own"] }),
    );
    const second = new MouseEvent("click");
    seat.click();
    await isOwn;
    seat.dispatchEvent(second);
  });
  await spot(page, "total-5").tap();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  expect(link.sent.map(({ type }) => type).filter((type) => type === "sit" || type === "leave")).toEqual(["sit"]);
  await expect(ownSeat(page)).toHaveAttribute("data-seat", "3");
});

test("Rebet takes a seat again after the table has freed it", async ({ casino, visit }) => {
  const { croupier, page } = await atCroupiersTable({ casino, visit });
  await spot(page, "odds-9").tap();
  await expect(meter(page, "bet")).toHaveText("€15.00");
  await croupier.playThrows("3-4");
  for (const step of ["close", "open", "close", "open"]) await croupier.do(step);
  await expect(page.locator(".round-id")).toHaveText("#studio.4");
  await expect(ownSeat(page)).toHaveCount(0);
  await control(page, "rebet").tap();
  await expect(spot(page, "odds-9")).toContainText("Your bet: €10.00");
  await expect(ownSeat(page)).toHaveAttribute("data-playing");
});

test("a lost Ride is never called a win", async ({ casino, visit }) => {
  const { croupier, page } = await atCroupiersTable({ casino, visit });
  const shooter = await casino.guest();
  await shooter.do("join", { bets: { base: "5.00", "odds-4": "5.00" } });
  await tapField(page, "seven");
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await croupier.playThrows("3-4");
  await page.getByRole("button", { name: "Ride for" }).tap();
  await expect(page.getByRole("button", { name: "Ride for" })).toHaveAttribute("aria-pressed", "true");
  await shooter.do("rebet");
  await croupier.do("close");
  await expect(page.locator(".pit-hint")).toHaveText("Your stake rides on another seven.");
  await page.locator(".ladder").evaluate((ladder) => {
    window.wasShown = false;
    const note = (changes) => {
      window.wasShown ||= changes.some(({ oldValue }) => oldValue === null);
    };
    new MutationObserver(note).observe(ladder, { attributeFilter: ["hidden"], attributeOldValue: true });
  });
  await croupier.do("roll", { dice: [2, 3] });
  await croupier.do("confirm");
  await expect(meter(page, "bet")).toHaveText("€0.00");
  await expect(page.locator(".ladder")).toBeHidden();
  expect(await page.evaluate("wasShown")).toBe(false);
});
