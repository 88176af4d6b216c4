import { studio } from "./casino.ts";
import { betsOpen, coups, dealerCall, expect, meter, screens, sitDown, spot, test } from "./fixtures.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Checks both the balance, which the server reports, and the bet meter, which the page computes. */
async function expectStaked(page, euros) {
  await expect(meter(page, "balance")).toHaveText(`€${(10_000 - euros).toLocaleString("en")}.00`);
  await expect(meter(page, "bet")).toHaveText(`€${euros.toLocaleString("en")}.00`);
}

test("double, undo, and press and hold to clear", async ({ casino, visit }) => {
  const { page } = await sitDown({ casino, visit });
  await spot(page, "player").click({ clickCount: 3 });
  await spot(page, "egalite").click();
  await spot(page, "egalite-7").click();
  await button(page, "Double").click();
  await expectStaked(page, 80);
  await button(page, "Undo").click();
  await expectStaked(page, 40);
  await button(page, "Undo").hover();
  await page.mouse.down();
  await expectStaked(page, 0);
  await page.mouse.up();
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(page.locator(".stack, .bubble")).toHaveCount(0);
});

test("a round can be played by keyboard alone", async ({ casino, visit }) => {
  const { page } = await sitDown({ casino, visit });
  const tabTo = async (target, key = "Tab") => {
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press(key);
    }
    throw new Error("the keyboard does not reach it");
  };
  await tabTo(page.getByRole("radio", { name: "€10", exact: true }));
  await page.keyboard.press("ArrowRight");
  await tabTo(spot(page, "banker"), "Shift+Tab");
  for (const key of ["Enter", "Space", "Enter"]) await page.keyboard.press(key);
  await tabTo(spot(page, "egalite"));
  await page.keyboard.press("Enter");
  await tabTo(spot(page, "egalite-0"));
  await page.keyboard.press("Enter");
  await expectStaked(page, 100);
  await page.keyboard.press("Escape");
  await expect(spot(page, "egalite")).toBeFocused();
  await tabTo(button(page, "Undo"));
  await page.keyboard.press("Enter");
  await expectStaked(page, 75);
  await page.keyboard.down("Space");
  await expectStaked(page, 0);
});

test("a refusal appears at its area, with its reason, and leaves no chip", async ({ casino, visit }) => {
  const { page, dealer } = await sitDown({ casino, visit }, 'side_bets_until_round = 1\nbets.tie.max = "15.00"');
  const expectRefusal = async (bet, reason) => {
    await spot(page, bet).click({ force: true });
    await expect(page.locator(".bubble")).toHaveText(reason);
    const note = await page.locator(".bubble").boundingBox();
    const area = await spot(page, bet).boundingBox();
    expect(Math.abs(note.x + note.width / 2 - area.x - area.width / 2)).toBeLessThan(2);
    expect(Math.abs(note.y + note.height - area.y)).toBeLessThan(20);
  };
  for (const bet of ["tie", "player", "big"]) await spot(page, bet).click();
  await expectRefusal("tie", "The maximum here is €15.00.");
  await expectRefusal("banker", "You cannot bet on both Player and Banker in one round.");
  await expectStaked(page, 30);
  await dealer.do("close");
  await expect(dealerCall(page)).toHaveText("No more bets");
  await expectRefusal("player", "No more bets. Wait for the next round.");

  await casino.staff("Sam", "supervisor").do("void", { reason: "<i>A card fell</i>" });
  await expect(page.locator(".call-aside")).toHaveText("Stakes returned · <i>A card fell</i>");
  await expect(page.locator(".call-aside")).toBeVisible();
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
  await dealer.do("open");
  await betsOpen(page);
  await expectRefusal("small", "This side bet is closed for this round.");
  await button(page, "Rebet").click();
  await expect(page.locator(".bubble")).toHaveText("Not open, so not repeated: Big.");
  await expectStaked(page, 20);
});

test("the countdown follows the server's clock on a device that is a day out", async ({ casino, visit }) => {
  const wrongClock = (page) => page.addInitScript("{ const now = Date.now; Date.now = () => now() + 86_400_000; }");
  const { page, dealer } = await sitDown({ casino, visit }, "", screens.desktop, wrongClock);
  await expect
    .poll(async () => {
      const table = await dealer.getTable();
      const left = (Date.parse(table.closes_at) - Date.parse(table.now)) / 1000;
      return Math.abs(Number(await page.getByRole("timer").textContent()) - left);
    })
    .toBeLessThan(1.5);
});

test("with reduced motion a round is shown without any animation", async ({ casino, visit }) => {
  const countAnimations = (page) =>
    page.addInitScript(() => {
      window.animated = 0;
      Element.prototype.animate = () => window.animated++;
      addEventListener("animationstart", () => window.animated++);
    });
  const { page, dealer } = await sitDown(
    { casino, visit },
    "",
    { ...screens.desktop, reducedMotion: "reduce" },
    countAnimations,
  );
  await spot(page, "player").click();
  await expectStaked(page, 10);
  await dealer.finishRound(coups.playerNatural);
  await expect(meter(page, "win")).toHaveText("€20.00");
  expect(await page.evaluate("animated")).toBe(0);
});

test("the automatic dealer speaks and the screen stays awake, and sounds and voice can be switched off", async ({
  casino,
  visit,
}) => {
  await casino.start(
    '[[table]]\nid = "quick"\ngame = "baccarat"\nbetting_time = "1s"\ncard_time = "700ms"\nresult_time = "1s"',
  );
  // The test machine has no speaker, voice or screen, so the page's calls to them are counted instead.
  const listen = (page) =>
    page.addInitScript(() => {
      Object.assign(window, { spoken: [], notes: 0, locks: 0, SpeechSynthesisUtterance: String });
      speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
      speechSynthesis.speak = (line) => window.spoken.push(String(line));
      // Like iOS, this refuses the lock until the first tap.
      navigator.wakeLock.request = async () => {
        if (!window.hasTapped) throw new DOMException("no tap yet", "NotAllowedError");
        window.locks++;
        return { released: false, release() {} };
      };
      addEventListener("pointerdown", () => Object.assign(window, { hasTapped: true }));
      const { start } = AudioScheduledSourceNode.prototype;
      AudioScheduledSourceNode.prototype.start = function (...when) {
        window.notes++;
        start.apply(this, when);
      };
    });
  const page = await visit("/tables/quick", screens.desktop, listen);
  await button(page, "Settings").click();
  expect(await page.evaluate("spoken"), "iOS needs a first utterance during a tap").toContain("");
  await expect.poll(() => page.evaluate("spoken"), { timeout: 30_000 }).toContain("No more bets");
  await expect.poll(() => page.evaluate("notes")).toBeGreaterThan(0);
  expect(await page.evaluate("locks")).toBe(1);

  await page.getByRole("switch", { name: "Game sounds" }).uncheck();
  await page.getByRole("switch", { name: "Dealer voice" }).uncheck();
  const before = await page.evaluate("[spoken.length, notes]");
  const round = await page.locator(".round-id").textContent();
  await expect(page.locator(".round-id")).not.toHaveText(round);
  await expect(dealerCall(page)).toHaveText("No more bets");
  expect(await page.evaluate("[spoken.length, notes]")).toEqual(before);
  expect(await page.evaluate("locks")).toBe(1);
});

test("a high table's chips start at its minimum, and a round that loses on balance is not celebrated", async ({
  casino,
  visit,
}) => {
  const { page, dealer } = await sitDown({ casino, visit }, 'min_bet = "200.00"');
  await expect(page.locator(".tray-chips text")).toHaveText(["200", "500", "1K"]);
  for (const bet of ["banker", "banker", "small", "egalite", "egalite-2"]) await spot(page, bet).click();
  await expect(meter(page, "balance")).toHaveText("€9,286.37");
  await dealer.finishRound(coups.playerNatural);
  await expect(page.locator(".win")).toHaveText("Returned€500.00 of €713.63");
  await expect(meter(page, "win")).toHaveText("€0.00");
  await expect(page.locator(".egalite-drawer")).toBeHidden();
});

test("Rebet is offered once there is a round to repeat, also after a reload", async ({ casino, visit }) => {
  const { page, dealer } = await sitDown({ casino, visit });
  await expect(button(page, "Rebet")).toBeDisabled();
  await spot(page, "player").click();
  await expectStaked(page, 10);
  await dealer.finishRound("9S 2H KD 5C");
  await dealer.do("open");
  await expect(button(page, "Rebet")).toBeEnabled();
  await page.reload();
  await button(page, "Rebet").click();
  await expect(meter(page, "bet")).toHaveText("€10.00");
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
});

test("a chip above an area's maximum says what it placed, in figures that can be read", async ({ casino, visit }) => {
  const { page } = await sitDown({ casino, visit }, "", screens.phone);
  await page.locator(".tray-chips label").last().tap();
  await spot(page, "egalite").tap();
  await spot(page, "egalite-2").tap();
  await expect(page.locator(".bubble")).toHaveText("The maximum is placed: €113.63.");
  await expect(spot(page, "egalite-2").locator(".stack-tag")).toHaveText("113.63");
  await expect(spot(page, "egalite-2").locator(".stack-tag")).toHaveCSS("font-size", "11px");
});

test("a table without a dealer does not promise a next round", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await visit("/tables/studio");
  await spot(page, "tie").click({ force: true });
  await expect(page.locator(".bubble")).toHaveText("Nobody is dealing at this table just now.");
});
