import { studio } from "./casino.ts";
import { betsOpen, coups, expect, expectAccessible, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

test("a double tap opens the statement, which has a game's totals and the stake on the table", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await visit("/tables/studio", { ...screens["small-phone"], locale: "de-DE" });
  await betsOpen(page);
  await spot(page, "player").click();
  await expect(meter(page, "net")).toHaveText(/-10,00/);
  await dealer.finishRound(coups.playerNatural);
  await dealer.do("open");
  await expect(page.getByText("#studio.2")).toBeVisible();
  await betsOpen(page);
  await spot(page, "banker").click();
  await expect
    .poll(async () => (await page.request.get(`${casino.url}/api/v1/me`)).json())
    .toHaveProperty("balance", "10000.00");

  await openPanel(page, "Verlauf");
  await layoutChecker(page, "statement")("history");
  await panel(page).getByRole("button", { name: "Kontoauszug" }).dblclick();
  await expect(panel(page).getByRole("radio", { name: "30 Tage" })).toBeChecked();
  await expect(panel(page).getByRole("row").last()).toHaveText(/^10,00\s€20,00\s€\+10,00\s€$/);
  await expect(panel(page).locator(".line", { hasText: "Gerade gesetzt" })).toContainText("10,00");
  await expectAccessible(page);
  await layoutChecker(page, "statement")("phone");

  await dealer.finishRound(coups.playerNatural);
  await panel(page).getByRole("radio", { name: "1 Tag" }).check();
  await expect(panel(page).getByRole("heading", { name: "2 Runden" })).toBeVisible();
  await expect(panel(page)).not.toContainText("Gerade gesetzt");
});
