import { password } from "./console.ts";
import { test } from "./example.ts";
import { betsOpen, coups, expect, expectAccessible, meter, spot } from "./fixtures.ts";
import { keepScreenshot } from "./screenshots.ts";

const saveScreenshot = (page, name) => keepScreenshot(page, `office-${name}`, { fullPage: true });

async function playFromTheSite(page, dealer) {
  const game = page.frameLocator("iframe");
  await expect(meter(game, "balance")).toHaveText("€0.00");
  await page.getByRole("button", { name: "Deposit" }).click();
  await expect(meter(game, "balance")).toHaveText("€100.00");
  await betsOpen(game);
  await spot(game, "player").click();
  await expect(meter(game, "net")).toHaveText("-€10.00");
  await dealer.finishRound(coups.playerNatural);
  await expect(meter(game, "balance")).toHaveText("€110.00");
  await expect(meter(game, "net")).toHaveText("+€10.00");
  await saveScreenshot(page, "site");
  await page.getByLabel("Amount").fill("105.50");
  await page.getByRole("button", { name: "Withdraw" }).click();
  await expect(meter(game, "balance")).toHaveText("€4.50");
  await expect(meter(game, "net")).toHaveText("+€10.00");
  await game.getByRole("button", { name: "Cashier" }).click();
  await expect(page.locator("output")).toHaveText("4.50");
}

test("a player of the example site deposits, plays and withdraws without cookies, and the office finds it all", async ({
  casino,
  site,
  visit,
}) => {
  const { origin, page, dealer } = site;
  await page.goto(origin);
  await playFromTheSite(page, dealer);
  expect(await page.context().cookies()).toEqual([]);

  casino.run("staff", "add", "Ada", "--role", "admin");
  const invitation = casino.run("staff", "invite", "Ada").split("=")[1];
  await dealer.call("POST", "/staff/accept", { invitation, password });
  const office = await visit("/office/");
  await office.getByRole("link", { name: "Sign in" }).click();
  await office.getByLabel("Name").fill("Ada");
  await office.getByLabel("Password").fill(password);
  await office.keyboard.press("Enter");
  const follow = async (name, picture = undefined) => {
    await office.getByRole("link", { name }).first().click();
    await office.waitForLoadState();
    await expectAccessible(office);
    await saveScreenshot(office, picture ?? name.toLowerCase().split(" ")[0]);
  };
  await expect(office.getByRole("heading", { name: "Tables" })).toBeVisible();
  await saveScreenshot(office, "tables");
  await follow("studio");
  await follow("Players");
  await follow("(1)", "player");
  await expect(office.getByRole("row", { name: "withdrawal" })).toContainText("105.50");
  await follow("studio.1", "round");
  await expect(office.locator(".story")).toContainText("Player [9S KD] = 9, Banker [2H 5C] = 7: Player wins");
  await expect(office.getByRole("row", { name: "(1)" })).toContainText(/player\s+10.00\s*20.00\s+110.00/);
  await follow("Reports");
  await expect(office.locator("[data-total]")).toHaveText(["10.00", "20.00", "−10.00", "1", "0", "0.00", "none"]);
  await expect(office.locator("main")).toContainText(
    /the house holds, −10.00, plus\s+what it has put into the pools, 0.00. This agrees/,
  );
  for (const name of ["Staff and keys", "Audit log", "Chat", "Jackpots"]) await follow(name);
  casino.run("audit");
});
