import { studio } from "./casino.ts";
import { betsOpen, coups, dealerCall, expect, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";

test("the browser's language is the default, and a chosen one is kept", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  const page = await visit("/tables/studio", { ...screens.desktop, locale: "de-DE" });
  await betsOpen(page);
  await spot(page, "player").click();
  await spot(page, "banker").click();
  await expect(page.locator(".bubble")).toHaveText(
    "Sie können in einer Runde nicht zugleich auf Spieler und Bank setzen.",
  );
  await expect(meter(page, "balance")).toHaveText("9.990,00 €");

  await openPanel(page, "Einstellungen");
  await page.getByRole("radio", { name: "Română" }).click();
  await page.getByRole("radio", { name: "Întunecat" }).check();
  await page.reload();
  await expect(spot(page, "player")).toContainText("Jucător");
  await expect(spot(page, "player")).toContainText("Pariul tău: 10,00 €");
  await expect(page.locator("html")).toHaveAttribute("lang", "ro");
  await expect(page.locator("roads-board")).toHaveCSS("background-color", "rgb(18, 23, 30)");

  const french = await visit("/tables/studio", { ...screens.desktop, locale: "fr-FR" });
  await expect(dealerCall(french)).toHaveText("Place your bets");
});

test("limits and help come from the table's own settings", async ({ casino, visit }) => {
  const settings =
    'decks = 6\nbanker_pays = "half-on-six"\noffered_bets = ["player", "banker", "tie"]\nbets.tie.pays = "9:1"';
  await casino.start(
    `currency = "USD"\n[notice]\nminimum_age = 18\n${studio(`min_bet = "3.00"\nmax_bet = "90.00"\n${settings}`)}`,
  );
  const page = await visit("/tables/studio");
  await expect(page.locator(".spot")).toHaveText([/Player 1:1/, /Tie 9:1/, /Banker 1:1 \(6 pays 0.5:1\)/]);
  await expect(page.locator(".tray-chips text")).toHaveText(["3", "5", "10", "25"]);
  await expect(page.locator(".notice")).toContainText("Play money18+Gambling can be addictive.");
  await openPanel(page, "Limits");
  await expect(panel(page).getByRole("row", { name: /^Tie/ })).toHaveText("Tie$3$909:1");
  await page.keyboard.press("Escape");
  await openPanel(page, "Help");
  await expect(panel(page).getByRole("row", { name: /^Tie/ })).toContainText("95.07%");
  await expect(panel(page)).toContainText("6 decks");
});

test("a form that gets no answer says so, until the answer comes", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await visit("/", screens.phone);
  await openPanel(page, "Cashier");
  const held = [];
  await page.route("**/me/transactions", (route) =>
    route.request().method() === "POST" ? held.push(route) : route.continue(),
  );
  await page.getByLabel("Amount").fill("5");
  await page.getByRole("button", { name: "Deposit" }).tap();
  await expect(panel(page).getByRole("alert")).toContainText("has not confirmed this yet");
  await held[0].continue();
  await expect(page.locator(".cashier-balance")).toHaveText("€10,005.00");
  await expect(panel(page).getByRole("alert")).toBeEmpty();
});

test("a nickname that is saved late does not close the next panel", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await visit("/");
  const held = [];
  await page.route("**/me/nickname", (route) => held.push(route));
  await openPanel(page, "Nickname");
  await panel(page).getByRole("textbox").fill("Mira");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await openPanel(page, "Cashier");
  await Promise.all([page.waitForEvent("requestfinished", (sent) => sent.method() === "PUT"), held[0].continue()]);
  await page.getByLabel("Amount").fill("5");
  await page.getByRole("button", { name: "Deposit" }).click();
  await expect(page.locator(".cashier-balance")).toHaveText("€10,005.00");
});

test("the cashier reads amounts as the language writes them", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await visit("/", { ...screens.phone, locale: "de-AT" });
  await openPanel(page, "Kasse");
  const pay = async (amount, how) => {
    await page.getByLabel("Betrag").fill(amount);
    await page.getByRole("button", { name: how }).tap();
  };
  await page.getByLabel("Betrag").fill("1.000,50");
  await page.getByRole("button", { name: "Einzahlen" }).tap();
  await expect(panel(page).getByRole("status").first()).toHaveText(/Sie haben €\s1.000,50 eingezahlt./);
  await page.getByRole("button", { name: "Einzahlen" }).tap();
  await expect(panel(page).getByRole("alert"), "the second half of a double tap is no error").toBeEmpty();
  await expect(page.locator(".cashier-balance")).toHaveText("€ 11.000,50");
  await pay("0.5", "Abheben");
  await expect(panel(page).locator(".line")).toHaveText([
    /Abhebung.*-€\s0,50/,
    /Einzahlung.*\+€\s1\.000,50/,
    /Startguthaben/,
  ]);
  for (const [amount, how, complaint] of [
    ["1,000", "Einzahlen", "höchstens zwei Nachkommastellen"],
    ["20000", "Einzahlen", "höchstens € 10.000,00"],
    ["-5", "Abheben", "über null"],
    ["20000", "Abheben", "Ihr Guthaben reicht nicht."],
  ]) {
    await pay(amount, how);
    await expect(panel(page).getByRole("alert")).toContainText(complaint);
  }
  await expect(meter(page, "balance")).toHaveText("€ 11.000,00");
});

test("what the operator has switched off or never set up is not a dead end", async ({ casino, visit }) => {
  await casino.start(`money = "real"\n${studio()}`);
  const page = await visit("/tables/nowhere");
  await expect(page.getByRole("alert")).toHaveText("This table does not exist.");
  await page.getByRole("link", { name: "Lobby" }).click();
  await expect(page.locator(".lead")).toContainText("casino’s site");
  await expect(page.getByRole("button", { name: "Cashier" })).toHaveCount(0);
  await expect(page.locator(".notice")).not.toContainText("Play money");
});

test("the roads show three shoes, their total, and Ask", async ({ casino, visit }) => {
  await casino.start(studio("burn = false"));
  const dealer = casino.staff("Ana");
  const { playerNatural: P, bankerNaturalPair: B, tieAtSix: T } = coups;
  for (const shoe of [[T], [P, P, P], [B, T], [B, B, P, P]]) {
    await dealer.do("new-shoe");
    for (const cards of shoe) {
      await dealer.do("open");
      await dealer.finishRound(cards);
    }
  }
  const page = await visit("/tables/studio");
  const beads = () =>
    page.locator('[data-road="bead"] g').evaluateAll((all) => all.map((g) => g.classList[0].at(-1)).join(""));
  for (const [shoe, results] of [
    ["Last", "BT"],
    ["Last-1", "PPP"],
    ["Total", "PPPBTBBPP"],
    ["Current", "BBPP"],
  ]) {
    await page.getByRole("radio", { name: shoe, exact: true }).check();
    expect(await beads()).toBe(results);
  }
  await expect(page.locator(".road-count")).toHaveText([
    /Player: 2 50%$/,
    /Banker: 2 50%$/,
    /Tie: 0 0%$/,
    /Rounds: 4$/,
    /Player Pair: 0/,
    /Banker Pair: 2/,
    /Natural: 4/,
  ]);
  await expect(page.locator(".road-streak")).toHaveText(["Player’s longest streak: 2", "Banker’s longest streak: 2"]);
  await page.getByRole("button", { name: "Ask Player" }).click();
  expect(await beads()).toBe("BBPPP");
  await expect(page.locator('[data-road="bigEye"]')).toHaveAttribute("aria-label", "Big Eye Road: red, blue");
  await expect(page.locator(".preview")).toHaveCount(3);

  await page.getByRole("button", { name: "Full screen" }).click();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);

  const phone = await visit("/tables/studio", screens.phone);
  await phone.getByRole("combobox", { name: "Shoe shown" }).selectOption("Total");
  await expect(phone.locator('[data-road="bead"] g')).toHaveCount(9);
});

test("a player whose cookie is gone starts again as a new guest", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  const page = await visit("/tables/studio");
  await betsOpen(page);
  await spot(page, "tie").click();
  await page.getByRole("link", { name: "Lobby" }).click();
  await expect(meter(page, "balance")).toHaveText("€9,990.00");
  await page.context().clearCookies();
  await page.getByRole("button", { name: "Safer play" }).click();
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
});
