// The back office's pages for operators, rates and statements, and the page behind a link to a round.

import { addBrands, drawLogo } from "./brands.ts";
import { Caller, studio } from "./casino.ts";
import { coups, expect, expectAccessible, screens, test } from "./fixtures.ts";
import { atOffice, button, confirm, saveScreenshot } from "./office.ts";

async function checkPage(page, name) {
  await expectAccessible(page);
  await saveScreenshot(page, name);
}

test("an admin adds a currency and an operator, and loses nothing to a refusal", async ({ browser, casino, visit }) => {
  await casino.start(studio());
  const page = await atOffice({ casino, visit }, "/office/currencies");
  await page.getByLabel("Currency").fill("KWD");
  await page.getByLabel("Units for one EUR").fill("160");
  await page.getByLabel("Multiplier").fill("100");
  await button(page, "Review").click();
  await expect(page.getByRole("alert")).toContainText("KWD has 3 decimals");
  await page.getByLabel("Currency").fill("jpy");
  await button(page, "Review").click();
  await checkPage(page, "rate-review");
  await confirm(page, "Set the rate");
  await expect(page.getByRole("row", { name: "JPY" }).first()).toContainText("160");
  await checkPage(page, "currencies");

  await page.getByRole("link", { name: "Operators" }).click();
  await page.getByRole("link", { name: "New operator" }).click();
  await page.getByLabel("Id", { exact: true }).fill("sakura");
  await page.getByLabel("Name").fill("Sakura");
  await page.getByLabel("Currencies").fill("jpy, EUR");
  await page.getByLabel("Maximum").first().fill("100");
  await page.getByLabel("Felt colour").fill("#ffeeee");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("must be a dark colour");
  await checkPage(page, "operator-form");
  await page.getByLabel("Felt colour").fill("#5a1230");
  await page
    .getByLabel("Logo")
    .setInputFiles({ name: "logo.png", mimeType: "image/png", buffer: await drawLogo(browser) });
  await button(page, "Save").dblclick();
  await expect(page.getByRole("row", { name: "sakura" })).toContainText("JPY, EUR");
  await checkPage(page, "operators");
  await page.getByRole("link", { name: "Settings of sakura" }).click();
  await expect(page.getByRole("img", { name: "The present logo" })).toBeVisible();
  await expect(page.getByLabel("Maximum").first()).toHaveValue("100.00");
});

test("a partner reads their own players and statement, and a link shows one round", async ({ casino, visit }) => {
  await casino.start(studio());
  const { admin, alpen, sakura } = await addBrands(casino);
  await alpen.addPlayer("Greta", "500.00");
  await sakura.addPlayer("Yuki", "50000");
  await admin.openFirstRound();
  await (await alpen.signIn()).do("bet", { bets: { banker: "10.00" } });
  await (await sakura.signIn()).do("bet", { bets: { player: "16000" } });
  await admin.finishRound(coups.bankerNaturalPair);

  const partner = new Caller(casino, casino.run("staff", "add", "Aiko", "--role", "partner", "--operator", "sakura"));
  const page = await visit("/office/", {
    ...screens.desktop,
    extraHTTPHeaders: { Authorization: `Bearer ${partner.token}` },
  });
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Players", "Statements"]);
  await page.getByRole("link", { name: "Players" }).click();
  await expect(page.locator("main")).not.toContainText("Greta");
  await checkPage(page, "partner-players");
  await page.getByRole("link", { name: "Yuki" }).click();
  await checkPage(page, "partner-player");
  await page.getByRole("link", { name: "Statements" }).click();
  await expect(page.locator("[data-total]")).toHaveText(["100.00", "12.00"]);
  await checkPage(page, "statement");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("navigation")).toBeHidden();
  await expect(button(page, "Download CSV")).toBeHidden();
  await saveScreenshot(page, "statement-printed");

  const { url } = await sakura.call("POST", "/operator/players/1001/round-links", { round: "studio.1" });
  const linked = await visit(new URL(url).pathname, screens.phone);
  await expect(linked.locator("main")).toContainText("16,000");
  await expect(linked.locator("main")).not.toContainText("Greta");
  await checkPage(linked, "round-link");
});
