import { soloStudio } from "./casino.ts";
import { expect, openPanel, panel, screens, test } from "./fixtures.ts";
import { atOffice, button } from "./office.ts";
import { bonusCards, controlsReady, dealHigh, pick } from "./solo.ts";
import { layoutChecker } from "./tour.ts";

test("a bonus outlasts the jackpot's switching off, and then the table, Help and the lobby say that it is off", async ({
  casino,
  visit,
}) => {
  await casino.start(soloStudio(true));
  const lobby = await visit("/", screens["small-phone"]);
  await expect(lobby.locator(".lobby-jackpot")).toBeVisible();
  const page = await visit("/tables/studio", { ...screens["small-phone"], reducedMotion: "reduce" });
  const check = layoutChecker(page, "jackpot-off");
  await dealHigh(page);
  await expect(bonusCards(page).first()).toBeVisible();

  const office = await atOffice({ casino, visit }, "/office/jackpots");
  await office.getByLabel("Reason to switch it off").fill("a fault");
  await button(office, "Switch off").click();
  await expect(lobby.locator(".lobby-jackpot")).toBeHidden();
  await expect(lobby.locator(".solo-glance")).toContainText("The jackpot is switched off just now.");
  await layoutChecker(lobby, "jackpot-off")("lobby");
  await page.locator(".table-notice").getByRole("button").click();
  await expect(page.locator(".jackpot-off")).toBeHidden();
  await check("bonus");
  for (let position = 0; await pick(page, position); ) position++;
  await page.locator(".bonus-game .button").click();
  await controlsReady(page);
  await expect(page.locator(".jackpot-off")).toBeVisible();
  await expect(page.locator("jackpot-meters")).toBeHidden();
  await check("table");
  await openPanel(page, "Help");
  await expect(panel(page)).toContainText("The jackpot is switched off just now.");
  await panel(page)
    .getByText(/^Sabot \S+$/)
    .scrollIntoViewIfNeeded();
  await check("help");
});
