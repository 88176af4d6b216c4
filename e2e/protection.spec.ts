import { studio } from "./casino.ts";
import {
  askServer,
  betsOpen,
  coups,
  expect,
  expectAccessible,
  meter,
  openPanel,
  panel,
  screens,
  sitDown,
  spot,
  test,
} from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

const dailyLimit = (page) => page.getByRole("textbox", { name: "Per day" });
const report = (page, section) => panel(page).locator(".report").nth(section);

async function saveDailyLimit(page, limit, expected) {
  await dailyLimit(page).fill(limit);
  await dailyLimit(page).press("Enter");
  await expect(report(page, 0)).toHaveText(expected);
}

test("Safer play says what holds, cancels a raise, and keeps what is typed in another section", async ({
  casino,
  visit,
}) => {
  await casino.start(`[protection]\nreminder = "30m"\n${studio()}`);
  const page = await visit("/");
  const daily = async () => (await askServer(page, "/me")).protection.loss_limits[0];
  await openPanel(page, "Safer play");
  await panel(page).getByRole("button", { name: "Save" }).first().click();
  await expect(report(page, 0)).toHaveText("Nothing was changed.");
  await saveDailyLimit(page, "15.5", "Saved. Per day: €15.50.");

  await saveDailyLimit(page, "", /After that: None.$/);
  await saveDailyLimit(page, "15.50", "Saved. Per day: €15.50.");
  expect(await daily()).not.toHaveProperty("next_at");
  await saveDailyLimit(page, "90", /After that: €90.00.$/);
  await page.getByRole("button", { name: "Cancel this change: Per day" }).click();
  await expect(page.locator(".waiting-raise").first()).toBeHidden();
  expect(await daily()).toEqual({ period: "daily", limit: "15.50", lost: "0.00", next: "0.00" });

  await saveDailyLimit(page, "90", /After that: €90.00.$/);
  await page.keyboard.press("Escape");
  await openPanel(page, "Safer play");
  await panel(page).getByRole("button", { name: "Save" }).first().click();
  await expect(report(page, 0)).toHaveText("Saved. Per day: €15.50.");
  expect(await daily()).not.toHaveProperty("next_at");

  await dailyLimit(page).fill("7");
  await expect(report(page, 0)).toBeEmpty();
  await page.getByRole("combobox", { name: "Reminder" }).selectOption("60");
  await panel(page).getByRole("button", { name: "Save" }).last().click();
  await expect(report(page, 1)).toHaveText(
    "This casino reminds you at least every 30 minutes, so that interval applies.",
  );
  await expect(page.getByRole("combobox", { name: "Reminder" })).toHaveValue("30");
  await expect(dailyLimit(page)).toHaveValue("7");
  expect((await daily()).limit).toBe("15.50");
});

test("what is typed while a limit is being saved is kept, and can be saved", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await visit("/");
  await openPanel(page, "Safer play");
  await page.route(
    "**/me/protection",
    async (route) => {
      await dailyLimit(page).fill("12");
      await route.continue();
    },
    { times: 1 },
  );
  await dailyLimit(page).fill("20");
  await Promise.all([page.waitForEvent("requestfinished"), dailyLimit(page).press("Enter")]);
  await expect.poll(async () => (await askServer(page, "/me")).protection.loss_limits[0].limit).toBe("20.00");
  await expect(report(page, 0)).toBeEmpty();
  await expect(dailyLimit(page)).toHaveValue("12");
  await dailyLimit(page).press("Enter");
  await expect(report(page, 0)).toHaveText("Saved. Per day: €12.00.");
});

test("a player sets a loss limit and takes a break, and their bet in play is still paid", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await visit("/tables/studio", screens.phone);
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(meter(page, "net")).toHaveText("-€10.00");
  await openPanel(page, "Safer play");
  await saveDailyLimit(page, "15", "Saved. Per day: €15.00.");
  await saveDailyLimit(page, "500", /^Per day: your limit stays €15.00 until .*After that: €500.00.$/);
  await expect(dailyLimit(page)).toHaveValue("15");
  await expect(panel(page)).toContainText(/Lost so far: €10.00From .*: €500.00/);
  await expect(dailyLimit(page)).toBeFocused();
  await expectAccessible(page);
  await layoutChecker(page, "protection")("limits");
  await page.keyboard.press("Escape");
  await spot(page, "player").click();
  await expect(page.locator(".bubble")).toHaveText("Your loss limit leaves €5.00 to bet.");

  await page.locator(".playtime").click();
  await page.getByRole("button", { name: "Start the break" }).click();
  await expect(panel(page)).toContainText("Confirm that you understand first.");
  await page.getByLabel("I understand").check();
  await page.getByRole("button", { name: "Start the break" }).click();
  await expect(page.locator(".banner")).toContainText("You are on a break until");
  await page.keyboard.press("Escape");
  await dealer.finishRound(coups.playerNatural);
  await expect(meter(page, "balance")).toHaveText("€10,010.00");
  await layoutChecker(page, "protection")("break", false);
});

test("on a narrow phone the reminder keeps a loss's sign on its amount, and Take a break leads to the breaks", async ({
  casino,
  visit,
}) => {
  await casino.start(`[protection]\nreminder = "6s"\n${studio()}`);
  await casino.staff("Ana").openFirstRound();
  const page = await visit("/tables/studio", { ...screens.phone, viewport: { width: 360, height: 640 } });
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(panel(page).getByText("-€10.00", { exact: true })).toHaveCSS("white-space", "nowrap");
  await page.getByRole("button", { name: "Take a break" }).click();
  await expect(panel(page).locator(".protection > :last-child :is(h2, h3)")).toBeInViewport();
});

test("the reminder stays until it is acknowledged, also through a reload", async ({ casino, visit }) => {
  await casino.start(`[protection]\nreminder = "6s"\n${studio()}`);
  await casino.staff("Ana").openFirstRound();
  const page = await visit("/tables/studio", { ...screens.desktop, locale: "de-DE" });
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(panel(page)).toContainText(/Sie spielen seit 0:00 h. Ihr Nettoergebnis beträgt -10,00\s€/);
  await page.reload();
  await expect(panel(page)).toContainText("Erinnerung");
  await page.keyboard.press("Escape");
  await expect(panel(page)).toContainText("Erinnerung");
  await layoutChecker(page, "protection")("reminder");
  await page.getByRole("button", { name: "Weiterspielen" }).click();
  await spot(page, "player").click();
  await expect(meter(page, "net")).toHaveText(/-20,00\s€/);
});

test("each kind of limit keeps what is typed for it, and a limit on stakes refuses a chip", async ({
  casino,
  visit,
}) => {
  const { page } = await sitDown({ casino, visit }, "", screens["small-phone"]);
  const choose = (name) => panel(page).getByRole("radio", { name }).check();
  await openPanel(page, "Safer play");
  await dailyLimit(page).fill("99");
  await choose("Stakes");
  await dailyLimit(page).fill("15");
  await panel(page).getByRole("button", { name: "Save" }).first().dblclick();
  await expect(report(page, 0)).toHaveText("Saved. Per day: €15.00.");
  await layoutChecker(page, "protection")("stakes");
  await choose("Deposits");
  await saveDailyLimit(page, "200", "Saved. Per day: €200.00.");
  await expect(panel(page)).toContainText("Deposited so far: €0.00");
  await choose("Losses");
  await expect(dailyLimit(page)).toHaveValue("99");
  expect((await askServer(page, "/me")).protection.loss_limits[0].limit).toBe("0.00");

  await page.keyboard.press("Escape");
  await spot(page, "player").click();
  await expect(meter(page, "net")).toHaveText("-€10.00");
  await spot(page, "player").click();
  await expect(page.locator(".bubble")).toHaveText("Your limit on stakes leaves €5.00 to bet.");
});
