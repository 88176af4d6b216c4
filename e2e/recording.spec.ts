// A round's video: on the player's screen, in the lobby, and afterwards as a clip.

import { readdirSync } from "node:fs";
import { diceStudio, studio } from "./casino.ts";
import { atConsole, framesOf, throughApi } from "./console.ts";
import { betsOpen, coups, expect, expectAccessible, openPanel, screens, spot, test } from "./fixtures.ts";
import { keepScreenshot } from "./screenshots.ts";
import { probe, publishWithFFmpeg, recording, startWithMediaMTX } from "./video-tools.ts";

const shoot = (page, name) => keepScreenshot(page, `recording-${name}`);

/** Waits until the player has seen that many more frames. */
async function watchFrames(page, count) {
  const before = await framesOf(page, "main");
  await expect.poll(() => framesOf(page, "main")).toBeGreaterThan(before + count);
}

/** Plays a round while the player watches, with some frames between the cards. */
async function filmRound(dealer, player, framesApart) {
  await watchFrames(player, 2 * framesApart);
  await dealer.openFirstRound();
  await betsOpen(player);
  await spot(player, "player").click();
  await expect(spot(player, "player")).toHaveAttribute("data-staked");
  await dealer.do("close");
  for (const card of coups.playerNatural.split(" ")) {
    await watchFrames(player, framesApart);
    await dealer.deal(card);
  }
  await dealer.do("confirm");
  await watchFrames(player, 2 * framesApart);
}

/** Returns the mean colour of the frame that a video shows, once it has one. */
async function colourOf(video) {
  await expect.poll(() => video.evaluate((v) => v.error?.message ?? (!v.seeking && v.readyState >= 2))).toBe(true);
  return video.evaluate((v) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(v, 0, 0, 1, 1);
    const [red, green] = context.getImageData(0, 0, 1, 1).data;
    return { red, green };
  });
}

/** Opens the round in the office, and checks that its clip plays. */
async function playInOffice(casino, visit) {
  const office = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop);
  await office.goto(`${casino.url}/office/rounds/studio.1`);
  const video = office.locator(".clip video").first();
  await video.evaluate((v) => v.play());
  await expect.poll(() => video.evaluate((v) => v.getVideoPlaybackQuality().totalVideoFrames)).toBeGreaterThan(5);
  await expect.poll(() => video.evaluate((v) => v.webkitAudioDecodedByteCount)).toBeGreaterThan(0);
  return office;
}

/** Clicks a card in the story, and returns its time and the video that has jumped there. */
async function jumpTo(office, card) {
  const line = office.locator(".story tr", { hasText: `: ${card}` });
  await line.getByRole("button").click();
  const at = Number(await line.getAttribute("data-at"));
  const starts = await office.locator(".clip video").evaluateAll((all) => all.map((v) => Number(v.dataset.from)));
  const part = starts.findLastIndex((from) => from <= at);
  const video = office.locator(".clip video").nth(part);
  await expect.poll(() => video.evaluate((v) => v.currentTime)).toBeCloseTo((at - starts[part]) / 1000, 2);
  await expect(line).toHaveAttribute("aria-current", "true");
  return { at, colour: await colourOf(video) };
}

async function goOnAir(casino, visit) {
  const page = await atConsole(casino, visit, "Ana");
  await page.getByRole("button", { name: "Start camera" }).click();
  await expect(page.locator(".camera-state")).toHaveText("On air: Ana");
}

test("a round that is dealt on camera can be watched again, and its recording survives a kill", async ({
  casino,
  visit,
}) => {
  await casino.start(recording + studio());
  await goOnAir(casino, visit);
  const player = await visit("/tables/studio", screens.phone);
  await filmRound(throughApi(casino, "Ana"), player, 3);
  await expect(player.locator(".picture-timing")).toHaveText(/^Studio \d\d:\d\d:\d\d · delay about \d\.\d s$/);
  await shoot(player, "table");

  await openPanel(player, "History");
  await player.getByRole("button", { name: "Watch the video" }).click();
  // The browser's simulated camera is green.
  expect((await colourOf(player.locator(".round-clips video").first())).green).toBeGreaterThan(100);
  await expectAccessible(player);
  await shoot(player, "history");
  await player.goto(casino.url);
  expect((await colourOf(player.locator(".tile-still video"))).green).toBeGreaterThan(100);
  await shoot(player, "lobby");
  await player.close();

  const office = await playInOffice(casino, visit);
  expect((await jumpTo(office, "KD")).colour.green).toBeGreaterThan(100);
  await office.getByText("Hold the recordings for a dispute").click();
  await office.getByLabel("Reason").first().fill("A <9> or a 6");
  await office.getByRole("button", { name: "Hold", exact: true }).click();
  await expect(office.locator(".held")).toContainText("A <9> or a 6");
  await office.getByText("The files and their hashes").click();
  await expectAccessible(office);
  await shoot(office, "office");
  await office.getByRole("link", { name: "All recordings and holds" }).click();
  await expect(office.getByRole("link", { name: "studio.1" })).toBeVisible();
  await shoot(office, "holds");

  await casino.kill();
  const files = readdirSync(casino.file("recordings"), { recursive: true }).filter((name) => name.endsWith(".webm"));
  const frames = probe(casino.file(`recordings/${files.sort()[0]}`));
  expect(frames.vp8).toBeGreaterThan(20);
  expect(frames.opus).toBeGreaterThan(100);
});

test("a player sees what ffmpeg publishes, and a click on a card shows the frame of that moment", async ({
  casino,
  visit,
}) => {
  await casino.start(recording + studio());
  const dealer = casino.staff("Ana");
  const player = await visit("/tables/studio");
  const ffmpeg = publishWithFFmpeg(casino, dealer.token);
  await filmRound(dealer, player, 8);
  await shoot(player, "desktop");
  await dealer.do("open");
  ffmpeg.kill("SIGKILL");
  await expect.poll(async () => (await dealer.getTable()).video.cameras.main?.stalled).toBe(true);
  await dealer.finishRound(coups.playerNatural);

  const office = await playInOffice(casino, visit);
  const [last, first] = [await jumpTo(office, "5C"), await jumpTo(office, "9S")];
  // Four steps of video brightness are 4.66 of the screen's, so this allows for half a second.
  const expected = (4.66 * (last.at - first.at)) / 1000;
  expect(Math.abs(last.colour.red - first.colour.red - expected)).toBeLessThan(2.5);
  expect(expected).toBeGreaterThan(8);

  await office.goto(`${casino.url}/office/rounds/studio.2`);
  await expect(office.locator(".clip .refusal")).toContainText("No picture from");
  await expect(office.locator(".story tr", { hasText: ": 9S" })).toContainText("(no picture)");
  await shoot(office, "gap");
});

test("through MediaMTX, the console publishes, a player watches and the office has the clip", async ({
  casino,
  visit,
}) => {
  await startWithMediaMTX(casino, recording + studio("require_video = true"));
  const player = await visit("/tables/studio", screens.phone);
  await goOnAir(casino, visit);
  await filmRound(throughApi(casino, "Ana"), player, 4);
  await player.close();
  const office = await playInOffice(casino, visit);
  expect((await jumpTo(office, "KD")).colour.green).toBeGreaterThan(100);
});

test("a table that requires video says why it takes no bets", async ({ casino, visit }) => {
  await casino.start(studio("require_video = true"));
  await casino.staff("Ana").openFirstRound();
  const player = await visit("/tables/studio", screens.phone);
  const reason = "This table takes no bets until its video is back.";
  await expect(player.locator(".halt")).toHaveText(reason);
  await expect(player.locator(".call")).toHaveText("No video");
  await spot(player, "banker").click();
  await expect(player.locator(".bubble")).toHaveText(reason);
  await expect(spot(player, "banker")).not.toHaveAttribute("data-staked");
  await shoot(player, "required");
  await player.goto(casino.url);
  await expect(player.locator(".tile-phase")).toHaveText("No video");
});

test("at Dice52 the picture's timing stands below the table", async ({ casino, visit }) => {
  await casino.start(diceStudio);
  const croupier = casino.staff("Ana");
  await croupier.do("open");
  const player = await visit("/tables/studio", screens["small-phone"]);
  publishWithFFmpeg(casino, croupier.token);
  await expect(player.locator(".picture-note")).toContainText("delay about");
  await expect(player.locator(".picture-note")).toBeInViewport({ ratio: 1 });
  await expect(player.locator(".picture-timing")).toBeHidden();
  await shoot(player, "dice");
});
