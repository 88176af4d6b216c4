// What the pages do when the video does not simply work.

import { studio } from "./casino.ts";
import { atConsole, framesOf, withCamera } from "./console.ts";
import { expect, expectAccessible, screens, test } from "./fixtures.ts";

const cameraState = (page) => page.locator(".camera-state");
const note = (page) => page.locator(".picture-note");

async function onAir({ casino, visit }, prepare = undefined) {
  await casino.start(studio());
  const dealer = await atConsole(casino, visit, "Ana", "dealer", withCamera, prepare);
  await dealer.getByRole("button", { name: "Start camera" }).click();
  await expect(cameraState(dealer)).toHaveText("On air: Ana");
  return dealer;
}

/** Makes a page offer only VP9, as a browser would that lacks the camera's codec, which is VP8. */
const withoutTheCodec = (page) =>
  page.addInitScript(() => {
    const { addTransceiver } = RTCPeerConnection.prototype;
    RTCPeerConnection.prototype.addTransceiver = function (kind, options) {
      const transceiver = addTransceiver.call(this, kind, options);
      const vp9 = RTCRtpReceiver.getCapabilities("video").codecs.filter(({ mimeType }) => mimeType === "video/VP9");
      if (kind === "video") transceiver.setCodecPreferences(vp9);
      return transceiver;
    };
  });

test("a viewer without the camera's codec is told so, until the camera goes off air", async ({ casino, visit }) => {
  const dealer = await onAir({ casino, visit });
  const sentences = {
    "ro-RO": "Acest browser nu poate reda formatul video.",
    "de-DE": "Dieser Browser kann das Videoformat nicht abspielen.",
    "en-GB": "This browser cannot play the video’s format.",
  };
  const players = [];
  for (const [locale, sentence] of Object.entries(sentences)) {
    players.push(await visit("/tables/studio", { ...screens.phone, locale }, withoutTheCodec));
    await expect(note(players.at(-1))).toHaveText(sentence);
  }
  await expect(note(players[0])).toBeInViewport({ ratio: 1 });
  await expectAccessible(players[0]);
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop, withoutTheCodec);
  await expect(supervisor.locator(".camera-trouble")).toHaveText(sentences["en-GB"]);

  await dealer.getByRole("button", { name: "Stop camera" }).click();
  await expect(note(players[0])).toBeEmpty();
  await expect(supervisor.locator(".camera-trouble")).toBeEmpty();
});

test("a viewer whom the video does not reach is told so, until it does", async ({ casino, visit }) => {
  await onAir({ casino, visit });
  const player = await visit("/tables/studio", screens.phone, async (page) => {
    await page.clock.install();
    await page.route("**/whep", (route) => route.abort());
  });
  await expect(async () => {
    await player.clock.fastForward(5000);
    await expect(note(player)).toHaveText("The video is not coming through.", { timeout: 200 });
  }).toPass({ intervals: [0], timeout: 15_000 });
  await player.unroute("**/whep");
  await player.clock.fastForward(30_000);
  await expect.poll(() => framesOf(player, "main")).toBeGreaterThan(0);
  await expect(note(player)).toBeEmpty();
});

test("a console whose connection has broken publishes again before the relay gives up on it", async ({
  casino,
  visit,
}) => {
  const dealer = await onAir({ casino, visit }, (page) => page.clock.install());
  const observer = await casino.guest();
  const take = async () => (await observer.look()).video.cameras.main?.take;
  const before = await take();
  // The relay still hears this connection, so it would never end the session by itself.
  await dealer.evaluate(() => {
    Object.defineProperty(RTCPeerConnection.prototype, "connectionState", { get: () => "disconnected" });
  });
  await dealer.clock.fastForward(6000);
  await expect.poll(async () => (await take()) ?? before).not.toBe(before);
});

test("a revoked dealer's camera goes off air", async ({ casino, visit }) => {
  await onAir({ casino, visit });
  const player = await visit("/tables/studio", screens.phone);
  await expect(player.locator(".room[data-video]")).toBeAttached();
  casino.run("staff", "revoke", "Ana");
  await expect(player.locator(".room[data-video]")).not.toBeAttached();
  await expect(note(player)).toBeEmpty();
});
