// What the players of two operators see at one table, in euros and in yen.

import { addBrands, drawLogo } from "./brands.ts";
import { diceStudio, soloStudio, studio } from "./casino.ts";
import { dicePhase, tapField } from "./dice.ts";
import { betsOpen, coups, expect, expectAccessible, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";
import { bet, deal } from "./solo.ts";
import { layoutChecker } from "./tour.ts";

/** Starts a server, and opens its table for a euro player on a desktop and for a yen player on a phone. */
async function sitSideBySide({ browser, casino, visit }, settings) {
  await casino.start(settings);
  const logo = `data:image/png;base64,${(await drawLogo(browser)).toString("base64")}`;
  const brands = await addBrands(casino, { logo });
  await brands.alpen.addPlayer("Greta", "500.00");
  await brands.sakura.addPlayer("Yuki", "1250000");
  const euro = await visit(await brands.alpen.launch());
  const yen = await visit(await brands.sakura.launch(), screens.phone);
  return {
    ...brands,
    euro,
    yen,
    checkEuro: layoutChecker(euro, "brands-euro"),
    checkYen: layoutChecker(yen, "brands-yen"),
  };
}

test("a euro player and a yen player of two brands play one round", async ({ browser, casino, visit }) => {
  const { admin, euro, yen, checkEuro, checkYen } = await sitSideBySide({ browser, casino, visit }, studio());
  await admin.openFirstRound();
  await expect(euro).toHaveTitle(/Alpen Casino$/);
  await expect(yen).toHaveTitle(/Sakura$/);
  for (const page of [euro, yen]) await betsOpen(page);
  await spot(euro, "banker").click();
  await spot(yen, "banker").tap();
  await expect(meter(euro, "balance")).toHaveText("€490.00");
  await expect(meter(yen, "balance")).toHaveText("¥1,249,000");
  await expect(spot(euro, "banker").locator(".spot-crowd")).toContainText("2 players, €16.25");
  await expect(spot(yen, "banker").locator(".spot-crowd")).toContainText("2 players, ¥2,600");
  await checkEuro("betting");
  await checkYen("betting");
  await expectAccessible(yen);

  // The stakes keep the rate that they were placed at.
  await admin.call("PUT", "/admin/currencies/JPY", { rate: "200" });
  await admin.finishRound(coups.bankerNaturalPair);
  await expect(meter(euro, "balance")).toHaveText("€509.50");
  await expect(meter(yen, "balance")).toHaveText("¥1,250,950");
  await expect(euro.locator(".top-winners b")).toHaveText(["€19.50", "€12.18"]);
  await checkEuro("paid");
  await checkYen("paid");
  await openPanel(yen, "Limits");
  await expect(panel(yen)).toContainText("¥100,000");
  await checkYen("limits");
  await yen.keyboard.press("Escape");
  await openPanel(yen, "History");
  await expect(panel(yen)).toContainText("¥950");
  await checkYen("history");
  casino.run("audit");
});

test("a brand's lobby keeps its look and its tables through a reload", async ({ browser, casino, visit }) => {
  const settings = `${studio()}[[table]]\nid = "salon"\nname = "Salon Alpen"\ngame = "baccarat"\nexclusive = true\n`;
  const { admin, alpen, sakura, euro, yen, checkEuro, checkYen } = await sitSideBySide(
    { browser, casino, visit },
    settings,
  );
  await euro.goto(casino.url + (await alpen.launch({})));
  await yen.goto(casino.url + (await sakura.launch({})));
  await expect(euro.locator(".brand-name")).toHaveText("Alpen Casino");
  await admin.call("PUT", "/admin/operators/alpen", { exclusive_tables: ["salon"] });
  await expect(euro.getByText("Salon Alpen")).toBeVisible();

  await yen.reload();
  await expect(yen.getByRole("img", { name: "Sakura" })).toBeVisible();
  await expect(yen.locator("main")).toContainText("¥100");
  await expect(yen.getByText("Salon Alpen")).toHaveCount(0);
  await expect(yen.locator('a[href="https://help.example/"]')).toBeVisible();
  await checkEuro("lobby");
  await checkYen("lobby");
  await expectAccessible(yen);
});

test("a new multiplier leaves the picked chip alone, and a withheld table says what becomes of a bet", async ({
  browser,
  casino,
  visit,
}) => {
  const { admin, yen, checkYen } = await sitSideBySide({ browser, casino, visit }, studio());
  await admin.openFirstRound();
  await betsOpen(yen);
  await admin.call("PUT", "/admin/currencies/JPY", { multiplier: 200 });
  await expect(yen.locator(".table-details")).toContainText("¥200");
  await yen.reload();
  await betsOpen(yen);
  await spot(yen, "player").tap();
  await expect(meter(yen, "balance")).toHaveText("¥1,249,000");
  await admin.call("PUT", "/admin/operators/sakura", { withheld_tables: ["studio"] });
  await expect(yen.locator(".halt")).toContainText("no longer offered");
  await admin.finishRound(coups.playerNatural);
  await expect(meter(yen, "balance")).toHaveText("¥1,251,000");
  await checkYen("withheld");
});

test("an operator's limit shows in Safer play, and ending the sessions signs the page out", async ({
  browser,
  casino,
  visit,
}) => {
  const { admin, sakura, yen, checkYen } = await sitSideBySide({ browser, casino, visit }, studio());
  await admin.openFirstRound();
  await sakura.call("PUT", "/operator/players/1001/limits", { daily_loss_limit: "500" });
  await betsOpen(yen);
  await spot(yen, "player").tap();
  await expect(yen.locator("table-page")).toContainText("¥500");
  await expect(meter(yen, "balance")).toHaveText("¥1,250,000");
  await openPanel(yen, "Safer play");
  await expect(panel(yen)).toContainText("¥500");
  await checkYen("safer-play");
  await yen.keyboard.press("Escape");
  await sakura.call("DELETE", "/operator/players/1001/sessions");
  await expect(spot(yen, "player")).toHaveCount(0);
  await checkYen("signed-out");
});

test("Dice52's fixed amounts and its bonus are in each player's currency", async ({ browser, casino, visit }) => {
  const { admin, euro, yen, checkEuro, checkYen } = await sitSideBySide({ browser, casino, visit }, diceStudio);
  await admin.do("open");
  for (const page of [euro, yen]) {
    await dicePhase(page, "betting");
    await tapField(page, "odds-4");
  }
  await expect(meter(euro, "balance")).toHaveText("€485.00");
  await expect(meter(yen, "balance")).toHaveText("¥1,248,500");
  await admin.playThrows("2-2 1-5");
  await expect(meter(euro, "bonus")).toHaveText("€1.62");
  await expect(meter(yen, "bonus")).toHaveText("¥259");
  await checkEuro("dice");
  await checkYen("dice");
  await openPanel(yen, "Help");
  await expect(panel(yen)).toContainText("62.5%");
  casino.run("audit");
});

test("a yen player sees the jackpot in yen, and plays for it", async ({ browser, casino, visit }) => {
  const { yen, checkYen } = await sitSideBySide({ browser, casino, visit }, soloStudio(false));
  await expect(yen.locator(".pool-value")).toHaveText(["¥800", "¥2,400", "¥6,400", "¥32,000"]);
  await bet(yen, "player");
  await expect(meter(yen, "bet")).toHaveText("¥1,000");
  await deal(yen);
  await checkYen("solo");
  casino.run("audit");
});
