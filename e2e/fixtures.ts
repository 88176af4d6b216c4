import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Casino, studio } from "./casino.ts";

export { expect };

export const screens = {
  desktop: { viewport: { width: 1440, height: 900 } },
  laptop: { viewport: { width: 1280, height: 650 } },
  "narrow-desktop": { viewport: { width: 900, height: 700 } },
  tablet: { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "small-phone": { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "short-phone": { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "narrow-phone": { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  landscape: { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  "small-landscape": { viewport: { width: 640, height: 360 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};

/** Cards in dealing order. */
export const coups = {
  playerNatural: "9S 2H KD 5C",
  bankerNaturalPair: "KS 4H QD 4C",
  bankerSixOfThree: "KS AH 2D AC 3S 4D",
  tieAtSix: "2S KH 3D 6C AS",
};

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  casino: async ({}, use) => {
    const casino = new Casino();
    await use(casino);
    await casino.close();
  },

  /**
   * Opens a page as a new visitor. A script error, a violation of the content security policy or a request to another
   * host fails the test.
   */
  visit: async ({ browser, casino }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (path, options = screens.desktop, prepare = undefined) => {
      const context = await browser.newContext({ locale: "en-GB", ...options });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => {
        const expected = /Failed to load resource|WebSocket connection/.test(message.text());
        if (message.type() === "error" && !expected) faults.push(message.text());
      });
      page.on("request", (request) => {
        const isOwn = [casino.url, `blob:${casino.url}`, ...casino.otherOrigins].some((own) =>
          request.url().startsWith(own),
        );
        if (!isOwn) faults.push(request.url());
      });
      await prepare?.(page);
      await page.goto(casino.url + path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export const spot = (page, bet) => page.locator(`.spot[data-bet="${bet}"]`);
export const meter = (page, name) => page.locator(`[data-meter="${name}"]`);
export const control = (page, name) => page.locator(`[data-control="${name}"]`);
export const dealerCall = (page) => page.locator(".call");
export const notices = (page) => page.locator(".table-notice p");
export const panel = (page) => page.locator("dialog[open]");
export const betsOpen = (page) => expect(page.locator(".layout[data-open]")).toBeVisible();

/** Asks the API as the page's own player. */
export const askServer = (page, path) => page.evaluate(async (route) => (await fetch(`/api/v1${route}`)).json(), path);

export const euros = (amount, signDisplay = "auto") =>
  Number(amount).toLocaleString("en-GB", { style: "currency", currency: "EUR", signDisplay });

export const cardsOf = (page, side) =>
  page
    .locator(`.hand[data-side="${side}"] .card`)
    .evaluateAll((cards) => cards.map((card) => card.dataset.card).join(" "));

/** Opens a panel from the bar, or on a phone from the menu. */
export async function openPanel(page, name) {
  const menu = page.locator(".toolbar .cramped-only");
  await expect(menu).toBeAttached();
  if (await menu.isVisible()) {
    await menu.click();
    await panel(page).getByRole("button", { name, exact: true }).click();
  } else {
    await page.getByRole("button", { name, exact: true }).click();
  }
  await expect(page.getByRole("dialog", { name })).toBeVisible();
}

/** Waits until all animations have finished, except endless ones and the countdown's. */
export const animationsFinished = (page) =>
  page.waitForFunction(() =>
    document
      .getAnimations()
      .filter((a) => !a.effect.target.closest("bet-countdown"))
      .every((a) => a.playState !== "running" || a.effect.getComputedTiming().endTime === Infinity),
  );

export async function expectAccessible(page) {
  await animationsFinished(page);
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

/** Starts a studio table with its first round open, and a player at it. */
export async function sitDown({ casino, visit }, settings = "", options = screens.desktop, prepare = undefined) {
  await casino.start(studio(settings));
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const page = await visit("/tables/studio", options, prepare);
  await betsOpen(page);
  return { dealer, page };
}
