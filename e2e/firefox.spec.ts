// A round of each game in Firefox. Playwright needs its own build of Firefox, so Puppeteer drives the installed one, over
// WebDriver BiDi. The dealer's camera is Chromium's.

import puppeteer from "puppeteer-core";
import { diceStudio, soloStudio, studio } from "./casino.ts";
import { atConsole, throughApi } from "./console.ts";
import { askServer, test as base, coups, euros, expect, screens } from "./fixtures.ts";
import { findProgram } from "./programs.ts";
import { layoutChecker } from "./tour.ts";
import { recording } from "./video-tools.ts";

const preferences = {
  // WebRTC stays on the loopback interface, and sends no multicast DNS.
  "media.peerconnection.ice.loopback": true,
  "media.peerconnection.ice.obfuscate_host_addresses": false,
  // Everything but the loopback interface goes to a proxy that does not exist, so Firefox cannot call its maker.
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": 1,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": 1,
  "network.proxy.failover_direct": false,
  "intl.accept_languages": "en-GB",
};

const settings = [soloStudio(false).replace("studio", "solo"), studio(), diceStudio.replace("studio", "dice")].join("");

const test = base.extend({
  /** A page in Firefox. A script error fails the test. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  firefox: async ({}, use) => {
    const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
    const options = { executablePath, extraPrefsFirefox: preferences, defaultViewport: screens.desktop.viewport };
    const browser = await puppeteer.launch({ browser: "firefox", ...options });
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await use(page);
    await browser.close();
    expect(faults).toEqual([]);
  },
});

test("a round of each game plays in Firefox, with video", async ({ casino, visit, firefox: page }) => {
  const click = (selector) => page.locator(selector).click();
  const expectText = (selector, text) =>
    expect.poll(() => page.evaluate((wanted) => document.querySelector(wanted)?.textContent, selector)).toBe(text);
  const expectBalance = (amount) => expectText('[data-meter="balance"]', euros(amount));
  const checkLayout = (name) => layoutChecker(page, "firefox")(name, false);
  const goTo = async (table, whenReady) => {
    await click(".switcher-button");
    await click(`a[href="/tables/${table}"]`);
    await page.waitForSelector(whenReady);
  };
  await casino.start(recording + settings);
  const dealersPage = await atConsole(casino, visit, "Ana");
  await dealersPage.getByRole("button", { name: "Start camera" }).click();
  const dealer = throughApi(casino, "Ana");
  await dealer.openFirstRound();

  await page.goto(casino.url);
  await page.waitForSelector(".tile");
  await checkLayout("lobby");
  await page.waitForSelector(".tile-still video");
  await click('a[href="/tables/studio"]');
  // The page sets this only while the browser reports newly decoded frames.
  await page.waitForSelector('.room[data-video="main"]');
  await page.waitForFunction(() => document.querySelector('video[data-camera="main"]').currentTime > 0);
  await click('[data-bet="banker"]');
  await expectBalance(9990);
  await dealer.finishRound(coups.bankerSixOfThree);
  await expectText(".call", "Banker wins 6 to 5");
  await expectBalance(10_009.5);
  await checkLayout("baccarat");
  await dealersPage.close();
  await click(".toolbar ::-p-text(History)");
  await click(".round-clips button");
  await page.waitForFunction(() => document.querySelector(".round-clips video")?.seekable.length > 0);
  await page.evaluate(() => {
    const video = document.querySelector(".round-clips video");
    video.currentTime = video.duration / 2;
    return new Promise((seeked) => video.addEventListener("seeked", seeked));
  });
  await page.keyboard.press("Escape");

  const croupier = dealer.at("dice");
  await croupier.do("open");
  await goTo("dice", ".sides[data-open]");
  for (const bet of ["odds-4", "total-5"]) await click(`[data-bet="${bet}"]`);
  await expectBalance(9984.5);
  await croupier.playThrows("2-3");
  await expectBalance(10_064.5);
  await checkLayout("dice");

  await goTo("solo", '[data-control="shuffle"][aria-disabled="false"]');
  await click('[data-bet="player"]');
  await click('[data-control="deal"]');
  await page.waitForSelector('.stage[data-phase="paid"]');
  const [played] = (await askServer(page, "/me/history")).rounds;
  await expectText('[data-side="player"] .hand-total', String(played.record.player.total));
  await expectBalance(played.balance);
  await checkLayout("solo");
});
