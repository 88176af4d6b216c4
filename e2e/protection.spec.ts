import { studio } from "./casino.ts";
import { betsOpen, coups, expect, expectAccessible, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

test("a player sets a loss limit and takes a break, and their bet in play is still paid", async ({ casino, visit }) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await visit("/tables/studio", screens.phone);
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(meter(page, "net")).toHaveText("-€10.00");
  await openPanel(page, "Safer play");
  for (const limit of ["15", "500"]) {
    await page.getByLabel("Per day").fill(limit);
    await page.getByLabel("Per day").press("Enter");
    await expect(page.getByLabel("Per day")).toHaveAttribute("value", "15");
  }
  await expect(panel(page)).toContainText(/Lost so far: €10.00 · From .*: €500.00/);
  await expect(panel(page).getByRole("alert").filter({ hasText: "Saved." })).toBeVisible();
  await expect(panel(page).getByRole("button", { name: "Save" }).first()).toBeFocused();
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
