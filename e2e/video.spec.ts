// What the pages do when the video fails.

import { studio } from "./casino.ts";
import { atConsole, framesOf, throughApi, withCamera } from "./console.ts";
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
  const english = "This browser cannot play the video’s format.";
  const translations = {
    "ro-RO": "Acest browser nu poate reda formatul video.",
    "de-DE": "Dieser Browser kann das Videoformat nicht abspielen.",
  };
  for (const [locale, sentence] of Object.entries(translations)) {
    const page = await visit("/tables/studio", { ...screens.desktop, locale }, withoutTheCodec);
    await expect(note(page)).toHaveText(sentence);
    await page.close();
  }
  const player = await visit("/tables/studio", screens.phone, withoutTheCodec);
  await expect(note(player)).toHaveText(english);
  await expect(note(player)).toBeInViewport({ ratio: 1 });
  await expectAccessible(player);
  const supervisor = await atConsole(casino, visit, "Sam", "supervisor", screens.desktop, withoutTheCodec);
  await expect(supervisor.locator(".camera-trouble")).toHaveText(english);

  await dealer.getByRole("button", { name: "Stop camera" }).click();
  await expect(note(player)).toBeEmpty();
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
  const take = async () => (await observer.getTable()).video.cameras.main?.take;
  const before = await take();
  // The connection only reports itself as lost. The relay still receives it, so the relay would never end the session
  // by itself.
  await dealer.evaluate(() => {
    Object.defineProperty(RTCPeerConnection.prototype, "connectionState", { get: () => "disconnected" });
  });
  await dealer.clock.fastForward(6000);
  await expect.poll(async () => (await take()) ?? before).not.toBe(before);
});

test("a supervisor's console turns its camera off when the table's dealer takes it over", async ({ casino, visit }) => {
  await casino.start(studio());
  const sam = await atConsole(casino, visit, "Sam", "supervisor");
  await sam.getByRole("button", { name: "Start camera" }).click();
  await expect(cameraState(sam)).toHaveText("On air: Sam");
  const ana = await atConsole(casino, visit, "Ana");
  await ana.getByRole("button", { name: "Start camera" }).click();
  await expect(cameraState(ana)).toContainText("Take the table first.");
  await throughApi(casino, "Ana").do("take-over");
  await expect(cameraState(ana)).toHaveText("On air: Sam");
  await ana.getByRole("button", { name: "Start camera" }).click();
  await expect(cameraState(sam)).toHaveText("On air: Ana");
  await expect(sam.getByRole("button", { name: "Start camera" })).toBeVisible();
  await expect(cameraState(ana)).toHaveText("On air: Ana");
});

/** Publishes from a page as OBS would: with an API token, and with no console that could notice a revocation. */
async function publishWithToken(token) {
  const peer = new RTCPeerConnection();
  const stream = await navigator.mediaDevices.getUserMedia({ video: true });
  peer.addTransceiver(stream.getVideoTracks()[0], { direction: "sendonly" });
  await peer.setLocalDescription();
  const response = await fetch("/api/v1/tables/studio/cameras/main/whip", {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/sdp" },
    body: peer.localDescription.sdp,
  });
  await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
  window.publisher = peer;
}

test("a camera goes off air when another process revokes its publisher", async ({ casino, visit }) => {
  await casino.start(studio());
  const encoder = await visit("/healthz", withCamera);
  await encoder.evaluate(publishWithToken, casino.staff("Ana").token);
  const player = await visit("/tables/studio", screens.phone);
  await expect(player.locator(".room[data-video]")).toBeAttached();
  casino.run("staff", "revoke", "Ana");
  await expect(player.locator(".room[data-video]")).not.toBeAttached();
});

test("where a video's volume is fixed, as on iOS, the dealer's voice goes through a gain", async ({
  casino,
  visit,
}) => {
  await onAir({ casino, visit });
  const player = await visit("/tables/studio", screens.desktop, (page) =>
    page.addInitScript(() => {
      Object.defineProperty(HTMLMediaElement.prototype, "volume", { get: () => 1, set() {} });
      const { createGain } = AudioContext.prototype;
      AudioContext.prototype.createGain = function () {
        window.voiceGain = createGain.call(this);
        return window.voiceGain;
      };
    }),
  );
  await expect(player.locator(".room[data-video]")).toBeAttached();
  await player.getByRole("button", { name: "Settings" }).click();
  await player.getByRole("slider", { name: "Volume" }).fill("25");
  const sound = () => player.evaluate(() => [window.voiceGain?.gain.value, document.querySelector("video").muted]);
  await expect.poll(sound).toEqual([0.25, true]);
  await player.getByRole("switch", { name: "Dealer voice" }).uncheck();
  await expect.poll(sound).toEqual([0, true]);
});
