import { studio } from "./casino.ts";
import {
  betsOpen,
  cardsOf,
  coups,
  dealerCall,
  expect,
  expectAccessible,
  meter,
  notices,
  openPanel,
  panel,
  screens,
  sitDown,
  spot,
  test,
} from "./fixtures.ts";

async function rename(page, nickname) {
  await openPanel(page, "Nickname");
  await panel(page).getByRole("textbox").fill(nickname);
  await panel(page).getByRole("button", { name: "Save" }).click();
  await expect(panel(page)).toHaveCount(0);
}

async function say(page, text) {
  await page.getByRole("textbox", { name: "Write a message" }).fill(text);
  await page.keyboard.press("Enter");
}

test("two players bet, chat, see the same cards and are paid, and one goes offline in mid-round", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = casino.staff("Ana");
  await dealer.openFirstRound();
  const desk = await visit("/");
  const phone = await visit("/", screens.phone);
  for (const page of [desk, phone]) {
    await page.getByRole("link", { name: "Play" }).click();
    await betsOpen(page);
  }
  await expect(desk.locator(".table-facts")).toContainText("2 players");

  await spot(desk, "banker").click();
  await spot(desk, "banker-pair").click();
  await phone.getByRole("radio", { name: "€25" }).tap();
  await spot(phone, "player").tap();
  await expect(meter(desk, "balance")).toHaveText("€9,980.00");
  await expect(spot(desk, "player").locator(".spot-crowd")).toContainText("1 player, €25");
  await expect(spot(phone, "banker").locator(".spot-crowd")).toContainText("1 player, €10");

  const markup = '<img src=x onerror="alert(1)"> مرحبا';
  await rename(desk, "<b>Ștefan 八</b>");
  await say(desk, markup);
  await expect(phone.locator(".chat-button[data-unread]")).toBeVisible();
  await openPanel(phone, "Chat");
  await expect(phone.locator(".remark bdi")).toHaveText("<b>Ștefan 八</b>");
  await expect(phone.locator(".remark > [dir]")).toHaveText(markup);
  await say(phone, "Good luck");
  await expect(desk.locator(".remark > [dir]")).toHaveText([markup, "Good luck"]);
  await panel(phone).getByRole("button", { name: "Close" }).tap();

  await dealer.finishRound(coups.bankerSixOfThree);
  for (const page of [desk, phone]) {
    await expect(dealerCall(page)).toHaveText("Banker wins 6 to 5");
    expect([await cardsOf(page, "player"), await cardsOf(page, "banker")]).toEqual(["KS 2D 3S", "AH AC 4D"]);
  }
  await expect(meter(desk, "win")).toHaveText("€139.50");
  await expect(meter(desk, "balance")).toHaveText("€10,119.50");
  await expect(meter(phone, "balance")).toHaveText("€9,975.00");
  await expect(desk.locator("footer [aria-live]")).toContainText("You win €139.50");

  await dealer.do("open");
  await betsOpen(phone);
  await phone.getByRole("button", { name: "Rebet" }).tap();
  await expect(meter(phone, "balance")).toHaveText("€9,950.00");
  await phone.context().setOffline(true);
  await expect(phone.locator(".banner")).toContainText("Connection lost");
  await dealer.finishRound(coups.playerNatural);
  await dealer.do("open");
  await expect(desk.locator(".round-id")).toHaveText("#studio.3");
  await expect(phone.locator(".round-id")).toHaveText("#studio.2");

  await phone.context().setOffline(false);
  await expect(phone.locator(".round-id")).toHaveText("#studio.3");
  await expect(meter(phone, "balance")).toHaveText("€10,000.00");
  await expect(meter(phone, "bet")).toHaveText("€0.00");
  await expect(notices(phone)).toHaveText("While you were away: Player wins 9 to 7 (+€25.00)");
  await openPanel(phone, "History");
  const newest = panel(phone).locator("details").first();
  for (const fact of ["Player wins 9 to 7", "+€25.00", "€50.00", "#studio.2", "Balance after€10,000.00"]) {
    await expect(newest).toContainText(fact);
  }
  await expect(newest.getByRole("img", { name: "9 of spades" })).toBeVisible();
  expect(casino.run("audit")).toContain("Everything agrees");
});

test("the default lobby deals by itself, and a guest is known again", async ({ casino, visit }) => {
  await casino.start("");
  const page = await visit("/");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Jackpot",
    "Baccarat",
    "No Commission Baccarat",
    "Baccarat Squeeze",
    "Baccarat 6 Scanner",
    "Side Bet Baccarat",
    "Speed Baccarat",
    "Solo Baccarat",
    "Dice52",
    "Studio Baccarat",
  ]);
  await page.getByRole("link", { name: "Play: No Commission Baccarat" }).click();
  await betsOpen(page);
  await spot(page, "banker").click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
  await page.reload();
  await expect(spot(page, "banker")).toContainText("Your bet: €10.00");

  await expect(dealerCall(page)).toHaveText(/wins|Tie/, { timeout: 40_000 });
  const result = await dealerCall(page).textContent();
  const balances = [
    [/Banker wins 6/, "€10,005.00"],
    [/Banker/, "€10,010.00"],
    [/Tie/, "€10,000.00"],
    [/Player/, "€9,990.00"],
  ];
  await expect(meter(page, "balance")).toHaveText(balances.find(([pattern]) => pattern.test(result))[1]);
  await expect(page.locator('[data-road="bead"] g')).toHaveCount(1);
});

test("a page that was open shows the balance of a restored backup", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit });
  casino.run("backup", "copy.db");
  for (const _ of [1, 2, 3]) await spot(page, "player").click();
  await expect(meter(page, "balance")).toHaveText("€9,970.00");
  await dealer.finishRound(coups.playerNatural);
  await expect(meter(page, "balance")).toHaveText("€10,030.00");
  await casino.restore("copy.db");
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
});

test("the page comes back by itself after kill -9, with the bets that were acknowledged", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit });
  await spot(page, "tie").click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");

  await casino.kill();
  await expect(page.locator(".connection")).toHaveText("Reconnecting…");
  await spot(page, "banker").click();
  await expect(page.getByRole("alert").filter({ hasText: "There is no connection" })).toBeVisible();
  await casino.start();
  await expect(page.locator(".connection")).toHaveText("Connected");
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await dealer.finishRound(coups.tieAtSix);
  await expect(meter(page, "balance")).toHaveText("€10,080.00");
});

test("a bet whose answer is lost is sent again and counts once", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  let betsSent = 0;
  const page = await visit("/tables/studio", screens.desktop, (page) =>
    page.routeWebSocket(/stream/, (browser) => {
      const server = browser.connectToServer();
      browser.onMessage((message) => {
        if (message.includes('"bet"')) betsSent++;
        server.send(message);
      });
      server.onMessage((message) =>
        betsSent === 1 && message.includes('"standing"') ? browser.close() : browser.send(message),
      );
    }),
  );
  await betsOpen(page);
  await spot(page, "banker").click();
  await expect.poll(() => betsSent).toBe(2);
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
});

test("the win shows only once the cards have", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit });
  await spot(page, "banker").click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
  const totalsAtFirstSign = page.evaluate(
    () =>
      new Promise((resolve) => {
        const signs = '[data-won], .win b, [data-road="bead"] g, .call[data-winner]';
        new MutationObserver(() => {
          const paid = document.querySelector('[data-meter="balance"]').textContent !== "€9,990.00";
          if (paid || document.querySelector(signs)) {
            resolve([...document.querySelectorAll(".hand-total")].map((t) => t.textContent));
          }
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      }),
  );
  await dealer.finishRound(coups.bankerSixOfThree);
  expect(await totalsAtFirstSign).toEqual(["5", "6"]);
});

for (const [screen, colorScheme] of [
  ["desktop", "light"],
  ["phone", "dark"],
]) {
  test(`axe finds nothing serious: ${screen}, ${colorScheme} roads`, async ({ casino, visit }) => {
    await casino.start(studio("side_bets_until_round = 1"));
    const dealer = casino.staff("Ana");
    await dealer.openFirstRound();
    await dealer.call("POST", "/tables/studio/chat", { text: "Welcome" });
    const page = await visit("/", { ...screens[screen], colorScheme });
    await expect(page.locator(".tile")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("link", { name: "Play" }).click();
    await betsOpen(page);
    await spot(page, "banker").click();
    await spot(page, "egalite").click();
    await expectAccessible(page);
    await dealer.finishRound(coups.bankerNaturalPair);
    await expect(page.locator(".win b")).toBeVisible();
    await expectAccessible(page);
    await dealer.do("open");
    await betsOpen(page);
    await expectAccessible(page);
    for (const name of [
      "Limits",
      "History",
      "Cashier",
      "Nickname",
      "Settings",
      "Help",
      ...(screen === "phone" ? ["Chat"] : []),
    ]) {
      await openPanel(page, name);
      await expect(panel(page)).not.toContainText("Loading");
      await expectAccessible(page);
      await page.keyboard.press("Escape");
    }
  });
}
