import { studio } from "./casino.ts";
import { betsOpen, dealerCall, expect, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";

import { layoutChecker, panels, tourOptions, tours } from "./tour.ts";

const lobby = `${studio("side_bets_until_round = 46")}
[[table]]
id = "no-commission"
game = "baccarat"
banker_pays = "half-on-six"
`;

/**
 * Plays rounds with cards from a seeded shuffle. It uses five of the shoe's eight decks, so three of every card stay
 * available.
 */
async function fillRoads(dealer, rounds) {
  const deck = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const cards = [...deck, ...deck, ...deck, ...deck, ...deck];
  let seed = 11;
  for (let round = 0; round < rounds; round++) {
    await dealer.do("open");
    await dealer.do("close");
    while ((await dealer.getTable()).view.next_card) {
      seed = (seed * 48271) % 2147483647;
      await dealer.deal(cards.splice(seed % cards.length, 1)[0]);
    }
    await dealer.do("confirm");
  }
}

async function gatherCrowd(casino) {
  const crowd = [
    ["Mirela", { player: "150.00" }, "Baftă tuturor!"],
    ["金龙", { banker: "500.00", tie: "10.00" }, "Banker again, I can feel it"],
    ["Jonas", { player: "25.00" }, "Time for the streak to turn"],
  ];
  for (const [nickname, bets, text] of crowd) {
    const guest = await casino.guest();
    await guest.call("PUT", "/me/nickname", { nickname });
    await guest.do("bet", { bets });
    await guest.call("POST", "/tables/studio/chat", { text });
  }
}

const saferPlay = { en: "Safer play", de: "Spielerschutz", ro: "Joc responsabil", zh: "理性游戏" };

const everyday = ["desktop, en-GB", "narrow-phone, de-DE", "landscape, en-GB"];

for (const [screen, locale] of tours) {
  test(`tour: ${screen}, ${locale}`, tourOptions(everyday, [screen, locale]), async ({ casino, visit }) => {
    await casino.start(lobby);
    const dealer = casino.staff("Ana");
    const colorScheme = locale === "de-DE" ? "dark" : "light";
    const page = await visit("/tables/studio", { ...screens[screen], locale, colorScheme });
    const checkLayout = layoutChecker(page, `${screen}-${locale.slice(0, 2)}`);
    const phase = (name) => expect(page.locator(`.stage[data-phase="${name}"]`)).toBeVisible();

    await phase("waiting");
    await checkLayout("waiting");
    await dealer.do("new-shoe");
    await phase("shuffling");
    await checkLayout("shuffling");
    await dealer.deal("7H");
    await phase("ready");
    await checkLayout("burn");

    await page.locator('a[href="/"]').click();
    await fillRoads(dealer, 45);
    await dealer.do("open");
    await gatherCrowd(casino);
    await expect(page.locator(".tile .road g").nth(30)).toBeAttached();
    await checkLayout("lobby");
    await page.locator('a[href="/tables/studio"]').click();
    await betsOpen(page);
    for (const bet of ["banker", "banker", "banker", "banker-pair", "super-6", "perfect-pair"]) {
      await spot(page, bet).click();
    }
    await page.locator(".tray-chips input").nth(4).check();
    await spot(page, "banker").click();
    await expect(meter(page, "bet")).toContainText("160");
    await checkLayout("betting");
    await spot(page, "player").click();
    await expect(page.locator(".bubble")).toBeVisible();
    await checkLayout("refusal");
    await page.locator(".tray-chips input").nth(1).check();
    await spot(page, "egalite").click();
    await spot(page, "egalite-6").click();
    await checkLayout("egalite");

    await dealer.do("close");
    await dealer.deal("KS JH QD 2C");
    await expect(page.locator(".hand .card")).toHaveCount(4);
    await checkLayout("dealing");
    await dealer.deal("5S 4D");
    await dealer.do("confirm");
    await expect(page.locator(".win b")).toBeVisible();
    await expect(page.locator(".top-winners li")).toHaveCount(2);
    await expect(page.locator(".top-winners")).toHaveCSS("opacity", "1");
    await checkLayout("won", false);

    await dealer.do("open");
    await betsOpen(page);
    await page.locator('[data-control="rebet"]').click();
    await dealer.do("cut-card");
    await page.locator(".road-ask").last().click();
    await checkLayout("last-round");
    await dealer.do("close");
    await dealer.deal("9S TH");
    await dealer.do("discard", { card: "8C" });
    await casino.staff("Sam", "supervisor").do("void", { reason: "A card fell off the table" });
    await phase("void");
    await expect(dealerCall(page)).not.toBeEmpty();
    await checkLayout("void");

    for (const [i, name] of panels[locale.slice(0, 2)].entries()) {
      await openPanel(page, name);
      if (i === 1) await panel(page).locator("summary").nth(1).click();
      await checkLayout(`panel-${panels.en[i].toLowerCase()}`);
      await page.keyboard.press("Escape");
    }
    for (const [name, button] of [
      ["legend", ".road-info"],
      ["chat", ".chat-button"],
      ["menu", ".cramped-only"],
    ]) {
      if (!(await page.locator(button).isVisible())) continue;
      await page.locator(button).click();
      await checkLayout(`panel-${name}`);
      await page.keyboard.press("Escape");
    }
    await openPanel(page, saferPlay[locale.slice(0, 2)]);
    await panel(page).locator(".limit-row").first().waitFor();
    await checkLayout("panel-safer-play");
    await page.keyboard.press("Escape");
    await casino.kill();
    await expect(page.locator(".banner")).toBeVisible();
    await checkLayout("offline");
  });
}
