import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { nextSide } from "../web/games/baccarat/coup.ts";
import { checkShoe } from "../web/games/baccarat/proof.ts";
import { checkSeries } from "../web/games/dice52/proof.ts";
import { checkRecord } from "../web/model/proof/check.ts";
import { hex, hmac, sha256 } from "../web/model/proof/sha256.ts";
import { soloStudio } from "./casino.ts";
import { control, expect, expectAccessible, openPanel, panel, spot, test } from "./fixtures.ts";
import { bet, controlsReady, deal } from "./solo.ts";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));

test("the pages' hashes are Node's, at every length around a block", () => {
  for (let length = 0; length < 300; length++) {
    const message = Uint8Array.from({ length }, (_, i) => i * 37 + length);
    const key = message.slice(0, 32);
    expect(hex(sha256(message))).toBe(createHash("sha256").update(message).digest("hex"));
    expect(hex(hmac(key, message))).toBe(createHmac("sha256", key).update(message).digest("hex"));
  }
});

test("the pages give the Go check's verdict on every fixed record", () => {
  for (const { shows, record, ...verdict } of read("../internal/records/proof/testdata/records.json")) {
    const checker = record.disclosure.includes("decks=") ? checkShoe : checkSeries;
    expect(checkRecord(record, checker, record.disclosure.includes("solo")), shows).toEqual(verdict);
  }
});

test("the pages' drawing rule deals every recorded round", () => {
  for (const { cards, player, banker } of read("../baccarat/testdata/rounds.json")) {
    const shoe = cards.split(" ");
    const coup = { player: [], banker: [] };
    for (let side = nextSide(coup); side; side = nextSide(coup)) coup[side].push(shoe.shift());
    expect([coup.player.join(" "), coup.banker.join(" ")]).toEqual([player, banker]);
  }
});

const press = (page, name) => panel(page).getByRole("button", { name, exact: true }).first().click();
const report = (page) => panel(page).locator(".proof-report").first();

test("a solo player mixes in a seed, checks the shoe with one tap, and downloads it", async ({ casino, visit }) => {
  await casino.start(soloStudio(false));
  const page = await visit("/tables/studio");
  await page.getByRole("button", { name: "Fairness" }).click();
  const promised = await panel(page).locator(".commitment code").last().textContent();
  await panel(page).getByRole("textbox").fill("<i>noroc</i> ♠");
  await expectAccessible(page);
  await press(page, "Save and shuffle");
  await expect(page.locator(".seal code")).toHaveText(promised.slice(0, 6));
  await bet(page, "banker");
  await deal(page);
  await openPanel(page, "History");
  await press(page, "Check");
  await expect(report(page)).toContainText("still in play");
  await page.keyboard.press("Escape");
  await control(page, "shuffle").click();
  await expect(page.locator(".seal code")).not.toHaveText(promised.slice(0, 6));
  await controlsReady(page);

  await openPanel(page, "History");
  await press(page, "Check");
  await expect(report(page)).toContainText(/agrees with its seed: [456] cards.This browser was shown.*<i>noroc<\/i> ♠/);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(casino.run("verify", await download.path(), "--commitment", promised)).toContain("agrees with its seed");

  for (const [change, complaint] of [
    [(record) => record.rounds[0].shown.player.pop(), /In round #studio.1.1 the record has nothing/],
    [(record) => record.rounds.pop(), /does not have this round/],
    [(record) => Object.assign(record, { player_seed: "", rounds: [] }), /another seed of yours/],
    [
      (record) => Object.assign(record, read("../internal/records/proof/testdata/records.json")[2].record),
      /does not match/,
    ],
  ]) {
    await page.route("**/disclosures/*", async (route) => {
      const json = await (await route.fetch()).json();
      change(json);
      await route.fulfill({ json });
    });
    await press(page, "Check");
    await expect(report(page).locator(".bad")).toContainText(complaint);
  }
});

const quickTables = {
  baccarat: ['decks = 1\ncut_card = 41\ncard_time = "10ms"\nshuffle_time = "0s"', ["tie"], "cards"],
  dice52: ['between_throws = "10ms"\nthrow_time = "0s"\nroll_time = "0s"', ["odds-4"], "throw"],
};

for (const [game, [settings, bets, unit]] of Object.entries(quickTables)) {
  test(`a ${game} round is checked from the history`, async ({ casino, visit }) => {
    await casino.start(
      `[[table]]\nid = "studio"\ngame = "${game}"\nbetting_time = "3s"\nresult_time = "0s"\n${settings}`,
    );
    const page = await visit("/tables/studio");
    await expect(page.locator(".seal code")).toHaveText(/^[0-9a-f]{6}$/);
    await expect(async () => {
      if (game === "dice52" && (await page.locator(".seat[data-own]").count()) === 0) {
        await page.locator(".seat").first().click();
      }
      for (const name of bets) await spot(page, name).click();
      await expect(page.locator('[data-meter="balance"]')).not.toHaveText("€10,000.00", { timeout: 1000 });
    }).toPass();
    await expect(async () => {
      await page.keyboard.press("Escape");
      await openPanel(page, "History");
      await panel(page).getByRole("button", { name: "Check" }).first().click({ timeout: 1000 });
      await expect(report(page)).toContainText(new RegExp(`agrees with its seed: \\d+ ${unit}.*was shown`), {
        timeout: 1000,
      });
    }).toPass();
  });
}
