// The link drops at each phase of each game. What the player is then told must agree with their history.

import { diceStudio, soloStudio, studio } from "./casino.ts";
import { dicePhase } from "./dice.ts";
import {
  askServer,
  betsOpen,
  cardsOf,
  control,
  coups,
  dealerCall,
  euros,
  expect,
  meter,
  notices,
  screens,
  sitDown,
  spot,
  test,
} from "./fixtures.ts";
import { Link } from "./link.ts";
import { bet, bonusCards, controlsReady, dealHigh, pick } from "./solo.ts";

const quickly = { ...screens.desktop, reducedMotion: "reduce" };
const connection = (page) => page.locator(".connection");

async function history(page) {
  return (await askServer(page, "/me/history?limit=100")).rounds;
}

async function dismissNotices(page) {
  while ((await notices(page).count()) > 0) await page.locator(".table-notice button").first().click();
}

async function reconnect(page, link) {
  await expect(connection(page)).toHaveText("Reconnecting…");
  link.restore();
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await expect(connection(page)).toHaveText("Connected");
  await expect(meter(page, "balance")).toHaveText(euros((await askServer(page, "/me")).balance));
}

/**
 * Cuts the link while `whileAway` plays on, and checks the notice against the lines that the history gained meanwhile.
 * `seenNet` is the part of those lines that the player had already been shown.
 */
async function expectToldOfAbsence(page, link, whileAway, seenNet = 0) {
  const known = (await history(page)).length;
  await link.cut();
  await whileAway();
  const all = await history(page);
  const missed = all.slice(0, all.length - known);
  expect(missed.length, "the test must miss something").toBeGreaterThan(0);
  await reconnect(page, link);
  const net = missed.reduce((total, line) => total + Number(line.returned) - Number(line.staked), -seenNet);
  await expect(notices(page)).toHaveCount(1);
  const told = await notices(page).textContent();
  expect(told).toMatch(/^While you were away: /);
  expect(told).toContain(`(${euros(net.toFixed(2), "exceptZero")})`);
  await dismissNotices(page);
  return told;
}

async function stake(page, name, total) {
  await spot(page, name).click();
  await expect(meter(page, "bet")).toHaveText(euros(total));
}

test("live baccarat", async ({ casino, visit }) => {
  const link = new Link();
  const { dealer, page } = await sitDown({ casino, visit }, "", quickly, link.attach);
  const finishAndOpen = async (cards) => {
    await dealer.deal(cards);
    await dealer.do("confirm");
    await dealer.do("open");
  };

  await test.step("while betting", async () => {
    await stake(page, "player", 10);
    const told = await expectToldOfAbsence(page, link, () => dealer.playResults("PB"));
    expect(told).toBe("While you were away: Player wins 9 to 8 (+€10.00)");
  });
  await test.step("while the cards are dealt", async () => {
    await stake(page, "player", 10);
    await dealer.do("close");
    await dealer.deal("KS 4H");
    await expect(page.locator(".hand .card")).toHaveCount(2);
    await expectToldOfAbsence(page, link, () => finishAndOpen("QD 4C"));
  });
  await test.step("after the result was seen, which is not told again", async () => {
    await stake(page, "banker", 10);
    await dealer.finishRound(coups.bankerSixOfThree);
    await expect(meter(page, "win")).toHaveText("€19.50");
    await link.cut();
    await dealer.do("open");
    const asked = page.waitForResponse(/me\/history/);
    await reconnect(page, link);
    await asked;
  });
  await test.step("before a void", async () => {
    await stake(page, "tie", 10);
    const told = await expectToldOfAbsence(page, link, async () => {
      await casino.staff("Sam", "supervisor").do("void", { reason: "A fault" });
      await dealer.do("open");
    });
    expect(told).toBe("While you were away: Voided (€0.00)");
  });
  await test.step("in the last round of a shoe", async () => {
    await stake(page, "tie", 10);
    await expectToldOfAbsence(page, link, async () => {
      await dealer.do("cut-card");
      await dealer.finishRound(coups.tieAtSix);
      await dealer.do("new-shoe");
    });
  });
  await test.step("during the shuffle, with nothing to tell", async () => {
    await link.cut();
    await dealer.deal("3C");
    await dealer.do("open");
    await reconnect(page, link);
  });
  await test.step("and on another page", async () => {
    await stake(page, "player", 10);
    await page.getByRole("link", { name: "Lobby" }).click();
    await expect(page.locator(".tile")).toBeVisible();
    await dealer.playResults("B");
    await page.goBack();
    await expect(notices(page)).toHaveText(["While you were away: Banker wins 9 to 8 (-€10.00)"]);
  });
});

test("Dice52", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  await croupier.do("open");
  const link = new Link();
  const page = await visit("/tables/studio", quickly, link.attach);
  const join = async () => {
    await dicePhase(page, "betting");
    await stake(page, "odds-9", 15);
    await stake(page, "white-6", 25);
  };
  const payAndPlay = async (rolls) => {
    await croupier.do("confirm");
    await croupier.do("open");
    await croupier.playThrows(rolls);
  };

  await test.step("while betting: a win and then a larger loss", async () => {
    await join();
    const told = await expectToldOfAbsence(page, link, () => croupier.playThrows("2-4 1-2 3-4"));
    expect(told).toBe("While you were away: 2 rounds (-€15.00)");
  });
  await test.step("before the throw", async () => {
    await join();
    await croupier.do("close");
    await dicePhase(page, "throwing");
    await expectToldOfAbsence(page, link, async () => {
      await croupier.do("roll", { dice: [1, 5] });
      await payAndPlay("3-4");
    });
  });
  await test.step("when the dice have landed", async () => {
    await join();
    await croupier.do("close");
    await croupier.do("roll", { dice: [3, 3] });
    await dicePhase(page, "landed");
    await expectToldOfAbsence(page, link, () => payAndPlay("2-4 6-1"));
  });
  await test.step("after a win was seen, which is not counted again", async () => {
    await join();
    await stake(page, "seven", 35);
    await croupier.playThrows("3-4");
    await expect(page.locator(".ladder")).toBeVisible();
    await dicePhase(page, "betting");
    await stake(page, "odds-9", 25);
    await croupier.do("close");
    await expect(meter(page, "win")).toHaveText("€50.00");
    const finish = async () => {
      await croupier.do("roll", { dice: [2, 2] });
      await payAndPlay("5-2");
    };
    expect(await expectToldOfAbsence(page, link, finish, 40)).toContain("(-€15.00)");
  });
  await test.step("after a throw was paid", async () => {
    await join();
    await croupier.do("close");
    await croupier.do("roll", { dice: [5, 1] });
    await croupier.do("confirm");
    await expect(meter(page, "win")).toHaveText("€10.00");
    await expectToldOfAbsence(page, link, async () => {
      await croupier.do("open");
      await croupier.playThrows("4-3");
    });
  });
});

test("solo baccarat", async ({ casino, visit }) => {
  await casino.start(soloStudio(false));
  const link = new Link();
  const page = await visit("/tables/studio", quickly, link.attach);
  const expectLatestRound = async (rounds) => {
    await expect(notices(page)).toHaveText("Your bet was placed: €10.00 on Player.");
    const played = await history(page);
    expect(played).toHaveLength(rounds);
    expect(await cardsOf(page, "player")).toBe(played[0].record.player.cards.join(" "));
    await expect(meter(page, "win")).toHaveText(played[0].record.winner === "player" ? "€20.00" : "€0.00");
    await expect(meter(page, "balance")).toHaveText(euros(played[0].balance));
    await dismissNotices(page);
  };

  for (const [i, lost] of ["up", "down"].entries()) {
    await test.step(lost === "up" ? "the deal is lost" : "its answer is lost", async () => {
      await bet(page, "player");
      link.stall(lost);
      await control(page, "deal").click();
      await expect(spot(page, "player")).toHaveAttribute("data-unanswered");
      await expect.poll(async () => (await history(page)).length).toBe(lost === "up" ? 0 : 2);
      await link.cut();
      await reconnect(page, link);
      await expectLatestRound(i + 1);
    });
  }
  await test.step("during a shuffle", async () => {
    await controlsReady(page);
    link.stall("down");
    await control(page, "shuffle").click();
    await link.cut();
    await reconnect(page, link);
    await expect(notices(page)).toHaveText("This went through: Shuffle.");
    await expect(page.locator(".shoe-line")).toHaveText("Shoe 2 · Round 1");
  });
  await test.step("at each pick of a bonus", async () => {
    await casino.kill();
    await casino.start(soloStudio(true));
    await page.reload();
    await dealHigh(page);
    await pick(page, 0);
    for (let position = 1; !(await page.locator(".bonus-prize").isVisible()); position++) {
      link.stall("down");
      await bonusCards(page).nth(position).click();
      await link.cut();
      await expect(connection(page)).toHaveText("Reconnecting…");
      link.restore();
      await expect(notices(page)).toHaveText("This went through: Turning a card.");
      await expect(bonusCards(page).nth(position)).toHaveAttribute("data-level");
      await dismissNotices(page);
      const { phase } = await askServer(page, "/tables/studio");
      await expect(page.locator(".bonus-prize")).toHaveCount(phase === "bonus" ? 0 : 1);
    }
    const [won] = await history(page);
    await expect(page.locator(".bonus-prize b")).toHaveText(euros(won.returned));
    await expect(meter(page, "balance")).toHaveText(euros(won.balance));
  });
});

test("a chip on a stalled link is marked, and its outcome is told in words that stay", async ({ casino, visit }) => {
  const link = new Link();
  const { dealer, page } = await sitDown({ casino, visit }, "", quickly, link.attach);
  await stake(page, "banker", 10);
  link.stall();
  for (const name of ["banker", "tie"]) await spot(page, name).click();
  await expect(spot(page, "banker")).toHaveAttribute("data-unanswered");
  await expect(spot(page, "banker")).toContainText("Your bet: €10.00 Not confirmed yet: €10.00.");
  await expect(page.locator(".unconfirmed")).toHaveText("Not confirmed yet: €10.00 on Banker and €10.00 on Tie.");
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await dealer.do("close");
  link.restore();
  const refused =
    "Your bet was not placed: €10.00 on Banker and €10.00 on Tie (#studio.1). It reached the table after betting had closed.";
  await expect(notices(page)).toHaveText(refused);
  await expect(page.locator("[data-unanswered]")).toHaveCount(0);
  await expect(spot(page, "tie")).not.toHaveAttribute("data-staked");
  await dealer.deal(coups.playerNatural);
  await dealer.do("confirm");
  await expect(dealerCall(page)).toHaveText("Player wins 9 to 7");
  await dealer.do("open");
  await betsOpen(page);
  await expect(notices(page)).toHaveText(refused);
  await dismissNotices(page);

  // The answer is lost, and the player has gone to the lobby by the time that it comes.
  link.stall("down");
  await spot(page, "player").click();
  await link.cut();
  await page.getByRole("link", { name: "Lobby" }).click();
  link.restore();
  await expect(notices(page)).toHaveText("Studio Baccarat · Your bet was placed: €10.00 on Player (#studio.2).");
  await expect(meter(page, "balance")).toHaveText("€9,980.00");
});

test("a bet that stands is not called refused when the table is too busy to repeat its answer", async ({
  casino,
  visit,
}) => {
  const link = new Link();
  const { page } = await sitDown({ casino, visit }, "", quickly, link.attach);
  link.stall("down");
  await spot(page, "banker").click();
  await expect.poll(async () => (await askServer(page, "/me")).balance).toBe("9990.00");
  await link.cut();
  let refusals = 1;
  link.rewrite = (message) =>
    message.answer && refusals-- > 0
      ? { ...message, answer: { id: message.answer.id, problem: { code: "busy" } } }
      : message;
  link.restore();
  await expect(notices(page)).toHaveText("Your bet was placed: €10.00 on Banker (#studio.1).");
  expect(link.sent.filter(({ type }) => type === "bet")).toHaveLength(3);
});

test("a reload says which bet had not been confirmed", async ({ casino, visit }) => {
  const link = new Link();
  const { page } = await sitDown({ casino, visit }, "", quickly, link.attach);
  link.stall();
  await spot(page, "tie").click();
  await page.reload();
  await expect(notices(page)).toHaveText(/^This was not confirmed before the page was left: €10.00 on Tie\./);
});

test("a hidden tab that the browser discards still reports what was missed", async ({ casino, visit }) => {
  const { dealer, page } = await sitDown({ casino, visit }, "", quickly);
  await stake(page, "player", 10);
  const saved = await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return { ...sessionStorage };
  });
  await dealer.do("close");
  await dealer.deal(coups.playerNatural);
  await dealer.do("confirm");
  // A discarded tab gets no event, so it comes back with only what it had stored when it was hidden.
  const restored = await page.context().newPage();
  await restored.addInitScript((items) => Object.assign(sessionStorage, items), saved);
  await restored.goto(page.url());
  await expect(notices(restored)).toHaveText(/^While you were away: .*\(\+€10.00\)$/);
});

test("a page leaves out its ping after other news, and still notices a dead link", async ({ casino, visit }) => {
  await casino.start(studio());
  const link = new Link();
  const page = await visit("/tables/studio", quickly, (fresh) =>
    Promise.all([link.attach(fresh), fresh.clock.install()]),
  );
  await expect(dealerCall(page)).toBeVisible();
  await page.clock.pauseAt(Date.now() + 3000);
  const pings = () => link.sent.filter(({ type }) => type === "ping").length;
  await casino.staff("Ana").openFirstRound();
  await expect(page.locator(".layout[data-open]")).toHaveCount(1);
  link.stall();
  const before = pings();
  await page.clock.runFor(3000);
  expect(pings()).toBe(before);
  await page.clock.runFor(3000);
  await expect.poll(pings).toBe(before + 1);
  await page.clock.runFor(12_000);
  await expect.poll(() => link.socketsOpened).toBe(2);
});

test("betting closes on time on a stalled link", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  const link = new Link();
  const page = await visit("/tables/studio", quickly, (fresh) =>
    Promise.all([link.attach(fresh), fresh.clock.install()]),
  );
  await betsOpen(page);
  link.stall();
  await page.clock.fastForward(91_000);
  await expect(dealerCall(page)).toHaveText("No more bets");
  await expect(page.locator(".layout[data-open]")).toHaveCount(0);
});

test("a chat message whose answer is lost is posted once, and missed ones are marked", async ({ casino, visit }) => {
  const link = new Link();
  const { dealer, page } = await sitDown({ casino, visit }, "", screens.phone, link.attach);
  await page.locator(".chat-button").tap();
  await page.route("**/chat", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByRole("textbox").fill("Hello");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox")).toHaveValue("");
  expect((await dealer.call("GET", "/tables/studio/chat")).remarks).toHaveLength(1);
  await page.keyboard.press("Escape");

  await link.cut();
  await dealer.call("POST", "/tables/studio/chat", { text: "Welcome back" });
  await expect(page.locator(".chat-button[data-unread]")).toHaveCount(0);
  await reconnect(page, link);
  await expect(page.locator(".chat-button[data-unread]")).toBeVisible();
});
