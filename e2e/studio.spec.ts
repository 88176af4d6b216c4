import { studio } from "./casino.ts";
import { atConsole, framesOf, password, pressPrimary, promptLine, typeEntry, withCamera } from "./console.ts";
import { betsOpen, cardsOf, dealerCall, expect, expectAccessible, meter, screens, spot, test } from "./fixtures.ts";

const video = (page) => page.locator(".room[data-video]");

test("a dealer films and deals by keyboard, and a player who joins late watches, bets and is paid", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const dealer = await visit(casino.adminLink.replace(casino.url, ""), withCamera);
  await dealer.getByLabel("Name").fill("Ana");
  for (const field of await dealer.getByLabel("Password").all()) await field.fill(password);
  await expectAccessible(dealer);
  await dealer.keyboard.press("Enter");
  await dealer.getByRole("link", { name: "Studio Baccarat" }).click();
  await dealer.getByRole("button", { name: "Start camera" }).click();
  await expect(dealer.locator(".camera-state")).toHaveText("On air: Ana");
  await pressPrimary(dealer, "Shuffle a new shoe");
  await pressPrimary(dealer, "Show the first card");
  await typeEntry(dealer, "7h");
  await expect(promptLine(dealer)).toHaveText("Burn 7");
  await pressPrimary(dealer, "Betting is open");

  const player = await visit("/tables/studio", screens.phone);
  await expect(video(player)).toHaveAttribute("data-video", "main");
  await expect.poll(() => framesOf(player, "main")).toBeGreaterThan(10);
  await betsOpen(player);
  await spot(player, "banker").click();
  await expect(meter(player, "balance")).toHaveText("€9,990.00");
  expect(
    await player
      .locator("video")
      .first()
      .evaluate((v) => [v.muted, v.srcObject.getAudioTracks()[0].muted]),
  ).toEqual([false, false]);

  await dealer.keyboard.press("F7");
  await expect(promptLine(dealer)).toHaveText("Card to Player");
  await typeEntry(dealer, "ks");
  await expect(promptLine(dealer)).toHaveText("Card to Banker");
  await typeEntry(dealer, "9h");
  await expect.poll(() => cardsOf(player, "banker")).toBe("9H");
  await dealer.keyboard.press("F2");
  await expect(player.locator(".call-aside")).toContainText("Taken back:9");
  await expect.poll(() => cardsOf(player, "banker")).toBe("");
  await typeEntry(dealer, "4h");

  await dealer.reload();
  await expect(promptLine(dealer)).toHaveText("Card to Player");
  for (const card of ["qd", "4c"]) await typeEntry(dealer, card);
  await expect(promptLine(dealer)).toHaveText("Banker wins 8 to 0");
  await expectAccessible(dealer);
  await pressPrimary(dealer, "Open betting");
  await expect(dealerCall(player)).toHaveText("Banker wins 8 to 0");
  await expect(meter(player, "balance")).toHaveText("€10,009.50");
  await expect(dealer.locator(".winners-list b")).toHaveText("€19.50");

  // The reload has published the camera again, and so does a restart of the server.
  await expect(video(player)).toBeAttached();
  await casino.kill();
  await expect(video(player)).not.toBeAttached();
  expect(await cardsOf(player, "banker")).toBe("4H 4C");
  await casino.start();
  await expect(video(player)).toBeAttached({ timeout: 40_000 });
  casino.run("audit");
});

test("the picture switches to the second camera for a squeeze, and without video the card is bent open", async ({
  casino,
  visit,
}) => {
  await casino.start(studio('procedure = "squeeze"\nburn = false'));
  const dealer = await atConsole(casino, visit, "Ana");
  const player = await visit("/tables/studio");
  for (const name of ["Start camera", "Start squeeze camera"]) await dealer.getByRole("button", { name }).click();
  for (const next of ["Shuffle a new shoe", "Open betting", "Betting is open"]) await pressPrimary(dealer, next);
  await dealer.keyboard.press("F7");
  await expect(promptLine(dealer)).toHaveText("Card to Player");
  for (const card of ["9s", "2h", "kd", "5c"]) await typeEntry(dealer, card);
  await expect(promptLine(dealer)).toHaveText("Turn Player’s first card");
  await expect(player.locator(".hand .card:not([data-card])")).toHaveCount(4);
  await expect(video(player)).toHaveAttribute("data-video", "main");
  await pressPrimary(dealer, "Squeeze Player’s second card");
  await expect(video(player)).toHaveAttribute("data-video", "squeeze");
  await expect.poll(() => framesOf(player, "squeeze")).toBeGreaterThan(10);
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop);
  await expect.poll(() => framesOf(supervisor, "main")).toBeGreaterThan(10);
  await supervisor.close();
  await pressPrimary(dealer, "Turn Banker’s first card");
  await expect(video(player)).toHaveAttribute("data-video", "main");

  for (const name of ["Stop camera", "Stop squeeze camera"]) await dealer.getByRole("button", { name }).click();
  await expect(video(player)).not.toBeAttached();
  await pressPrimary(dealer, "Squeeze Banker’s second card");
  await dealer.keyboard.press("Space");
  await expect(player.locator('.card[data-card="5C"] .bent')).toBeVisible();
  await expect(player.locator('[data-side="banker"] .hand-total')).toHaveText("2");
  await expect(player.locator('[data-side="banker"] .hand-total')).toHaveText("7");
});

test("players watch at an outside WHEP address", async ({ casino, visit }) => {
  // The outside service is another path to this server's own relay, which a second table publishes to.
  await casino.start(studio());
  const outside = `${casino.url}/outside/whep`;
  await casino.kill();
  await casino.start(`${studio()}${studio(`whep_url = "${outside}"`).replace('"studio"', '"big"')}`);
  const dealer = await atConsole(casino, visit, "Ana");
  const relay = await casino.guest();
  await dealer.getByRole("button", { name: "Start camera" }).click();
  await expect(dealer.locator(".camera-state")).toHaveText("On air: Ana");
  const headers = { Authorization: `Bearer ${relay.token}`, "Content-Type": "application/sdp" };
  const forward = async (route) =>
    route.fulfill({
      response: await route.fetch({ url: `${casino.url}/api/v1/tables/studio/cameras/main/whep`, headers }),
    });
  const player = await visit("/tables/big", screens.desktop, (page) => page.route(outside, forward));
  await expect(video(player)).toBeAttached();
});
