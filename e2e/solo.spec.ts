import { soloStudio } from "./casino.ts";
import {
  askServer,
  cardsOf,
  control,
  dealerCall,
  euros,
  expect,
  expectAccessible,
  meter,
  notices,
  openPanel,
  panel,
  screens,
  spot,
  test,
} from "./fixtures.ts";
import { bet, bonusCards, controlsReady, deal, dealHigh, pick } from "./solo.ts";
import { layoutChecker } from "./tour.ts";

const beads = (page) => page.locator('[data-road="bead"] svg > g');

test("rounds, a shuffle, and a bonus that is won through a reload and a restart", async ({ casino, visit }) => {
  await casino.start(soloStudio(false));
  const page = await visit("/tables/studio", screens.phone);
  const lobby = await visit("/");
  await expect(lobby.locator(".pool-value")).toHaveText(["€5.00", "€15.00", "€40.00", "€200.00"]);
  for (const rounds of [1, 2, 3]) {
    await bet(page, "player", "tie");
    await deal(page);
    await expect(beads(page)).toHaveCount(rounds);
    const [played] = (await askServer(page, "/me/history")).rounds;
    expect(await cardsOf(page, "banker")).toBe(played.record.banker.cards.join(" "));
    await expect(meter(page, "balance")).toHaveText(euros(played.balance));
  }
  for (const each of [page, lobby]) await expect(each.locator(".pool-value").first()).toHaveText("€5.06");
  await expectAccessible(page);
  await page.reload();
  await expect(beads(page)).toHaveCount(3);
  await control(page, "shuffle").click();
  await expect(page.locator(".shoe-line")).toHaveText("Shoe 2 · Round 1");
  await expect(beads(page)).toHaveCount(0);

  await casino.kill();
  await casino.start(soloStudio(true));
  await page.reload();
  await dealHigh(page);
  await pick(page, 11);
  await pick(page, 4);
  await expectAccessible(page);
  const turned = () => bonusCards(page).evaluateAll((cards) => cards.map((card) => card.dataset.level ?? "").join());
  const before = await turned();
  await casino.kill();
  await casino.start();
  await page.reload();
  await expect.poll(turned).toBe(before);
  for (const position of [0, 1, 2, 3, 5, 6, 7]) if (!(await pick(page, position))) break;

  const [won] = (await askServer(page, "/me/history")).rounds;
  const start = { clubs: 5, diamonds: 15, hearts: 40, spades: 200 }[won.record.bonus.level];
  await expect(page.locator(".bonus-prize b")).toHaveText(euros(start + 2.06));
  await expect(meter(page, "balance")).toHaveText(euros(won.balance));
  await expect(lobby.locator("jackpot-winners b")).toHaveText(euros(start + 2.06));
  await expect(lobby.locator(`.pool[data-level="${won.record.bonus.level}"] .pool-value`)).toHaveText(euros(start));
  await expectAccessible(page);
  await expectAccessible(lobby);
  await page.getByRole("button", { name: "Play on" }).click();
  await controlsReady(page);
  await openPanel(page, "History");
  await expect(panel(page).locator("summary").first()).toContainText("jackpot won");
  casino.run("audit");

  await page.reload();
  await controlsReady(page);
  await expect(notices(page), "a jackpot that was seen is not announced again").toHaveCount(0);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(notices(page), "one that this browser has not shown is").toContainText("jackpot won");
});

test("the six controls, and limits that are told at the area", async ({ casino, visit }) => {
  await casino.start(soloStudio(false, 'bets.tie.max = "30"'));
  const page = await visit("/tables/studio");
  const stakes = () =>
    page
      .locator(".spot[data-staked]")
      .evaluateAll((spots) => spots.map((s) => `${s.dataset.bet} ${s.textContent.split("€")[1]}`).join());
  const press = async (name, want) => {
    await control(page, name).click();
    await expect.poll(stakes).toBe(want);
  };
  await controlsReady(page);
  for (const name of ["deal", "rebet", "double", "clear"]) {
    await expect(control(page, name)).toHaveAttribute("aria-disabled", "true");
  }
  await bet(page, "tie", "player", "banker-pair");
  await press("double-one", "banker-pair 20.00,player 10.00,tie 10.00");
  await press("double", "banker-pair 40.00,player 20.00,tie 20.00");
  await press("double", "banker-pair 40.00,player 20.00,tie 20.00");
  await expect(page.locator(".bubble")).toHaveText("The maximum here is €30.00.");
  await page.getByRole("combobox", { name: "Selected bet" }).selectOption("player");
  await expect(spot(page, "player")).toHaveAttribute("data-selected");
  await press("remove-one", "banker-pair 40.00,tie 20.00");
  await expect(meter(page, "bet")).toHaveText("€60.00");
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
  await deal(page);
  await controlsReady(page);
  await press("rebet", "banker-pair 40.00,tie 20.00");
  await expect(page.locator(".hand .card")).toHaveCount(0);
  await press("clear", "");
});

test("two tabs show one shoe, which ends at its cut card", async ({ casino, visit }) => {
  await casino.start(soloStudio(false, "decks = 1\ncut_card = 41"));
  const page = await visit("/tables/studio");
  await controlsReady(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  for (let rounds = 1; !(await page.locator(".cut-card").isVisible()); rounds++) {
    await bet(rounds % 2 ? other : page, "tie");
    await deal(rounds % 2 ? other : page);
    for (const tab of [page, other]) await expect(beads(tab)).toHaveCount(rounds);
    expect(await cardsOf(other, "player")).toBe(await cardsOf(page, "player"));
  }
  await bet(page, "tie");
  await expect(page.locator(".shoe-line")).toHaveText("Shoe 2 · Round 1");
  await expect(beads(page)).toHaveCount(0);
});

test("Shuffle after the cut card keeps the next shoe, which has the player's seed in it", async ({ casino, visit }) => {
  await casino.start(soloStudio(false, "decks = 1\ncut_card = 41"));
  const page = await visit("/tables/studio", { ...screens.desktop, reducedMotion: "reduce" });
  await page.locator(".seal").click();
  await page.getByRole("textbox", { name: "Your own seed" }).fill("mine");
  await panel(page).getByRole("button", { name: "Save", exact: true }).click();
  await expect(panel(page)).toContainText("Your next shoe will use this seed.");
  await page.keyboard.press("Escape");
  while (!(await page.locator(".cut-card").isVisible())) {
    await bet(page, "tie");
    await deal(page);
  }
  await controlsReady(page);
  await control(page, "shuffle").click();
  await expect(page.locator(".shoe-line")).toHaveText("Shoe 2 · Round 1");
  await controlsReady(page);
  await control(page, "shuffle").click();
  await expect(page.locator(".bubble")).toHaveText("This shoe is new and has your seed in it, so it is kept.");
  expect((await askServer(page, "/tables/studio")).view.shoe).toMatchObject({ number: 2, player_seed: "mine" });
});

test("a voided round no longer shows its result, also after a reload", async ({ casino, visit }) => {
  await casino.start(soloStudio(false));
  const page = await visit("/tables/studio");
  await bet(page, "player");
  await deal(page);
  const [{ round }] = (await askServer(page, "/me/history")).rounds;
  await casino.staff("Sam", "supervisor").do("void", { of: round, reason: "A fault" });
  await expect(notices(page)).toHaveText("Round voided · Stakes returned · A fault");
  for (const _ of ["live", "reloaded"]) {
    await expect(page.locator(".calls")).toHaveText("Round voidedStakes returned · A fault");
    await expect(meter(page, "win")).toHaveText("€0.00");
    await expect(meter(page, "balance")).toHaveText("€10,000.00");
    await expect(page.locator("[data-won], [data-outcome]")).toHaveCount(0);
    await page.reload();
  }
});

test("a small phone on its side has room for the selected bet's name, and between cards and result", async ({
  casino,
  visit,
}) => {
  await casino.start(soloStudio(false));
  const page = await visit("/tables/studio", {
    ...screens["small-landscape"],
    locale: "de-DE",
    reducedMotion: "reduce",
  });
  const checkLayout = layoutChecker(page, "solo-small-landscape-de");
  await bet(page, "tie");
  await expect(page.locator(".selected-name")).toHaveText("Unentschieden");
  await checkLayout("selected");
  await deal(page);
  await checkLayout("result");
  const call = await dealerCall(page).boundingBox();
  for (const card of await page.locator(".hand .card").all()) {
    const { y, height } = await card.boundingBox();
    expect(call.y - (y + height)).toBeGreaterThanOrEqual(4);
  }
});
