import { words } from "../locales/words.ts";
import { localProblem, Refused } from "../net/api.ts";
import { negotiate, newPeer } from "../net/negotiate.ts";
import type { Camera, ICEServer } from "../wire.ts";
import { html, set } from "./dom.ts";

/** A picture that stands still for this long gives way to the drawn table. */
const frozenAfter = 2000;
/** How long a connection may bring no picture before another is tried. It doubles each time, up to the longest. */
const [firstPatience, longestPatience] = [5000, 30_000];
/** How long a camera that is on air may bring no picture before the viewer is told. Two connections are tried by then. */
const missingAfter = 15_000;

const hasWebRTC = "RTCPeerConnection" in window;

/** One camera. It connects again by itself for as long as there is a camera to watch. */
export class Feed {
  readonly video = html("video", { playsinline: true, disablepictureinpicture: true, "aria-hidden": "true" });
  readonly #iceServers: ICEServer[];
  #camera: Camera | undefined;
  #peer: RTCPeerConnection | undefined;
  #life = new AbortController();
  #frames = 0;
  /** When the connection was made, or last brought a picture. */
  #movedAt = 0;
  #patience = firstPatience;
  /** When the camera went on air, or last brought a picture. Unlike `#movedAt`, a new connection does not reset it. */
  #awaitedSince = 0;
  #lacksCodec = false;

  constructor(name: string, iceServers: ICEServer[]) {
    this.#iceServers = iceServers;
    set(this.video, { "data-camera": name }).muted = true;
  }

  get isLive(): boolean {
    return this.#frames > 0 && performance.now() - this.#movedAt < frozenAfter;
  }

  /** A sentence that says why a camera that is on air cannot be shown, or "" if there is nothing to say. */
  get trouble(): string {
    if (!this.#camera) return "";
    if (this.#lacksCodec || !hasWebRTC) return words().videoTrouble.unplayable;
    return performance.now() - this.#awaitedSince > missingAfter ? words().videoTrouble.missing : "";
  }

  watch(camera: Camera | undefined): void {
    if (camera?.whep === this.#camera?.whep && camera?.take === this.#camera?.take) return;
    this.#camera = camera;
    this.#awaitedSince = performance.now();
    this.#lacksCodec = false;
    this.#patience = firstPatience;
    this.#connect();
  }

  /** Counts the decoded frames, which tell of a frozen picture sooner than the connection's state does. */
  async look(): Promise<void> {
    const peer = this.#peer;
    if (!peer) return;
    const stats = await peer.getStats().catch(() => undefined);
    if (peer !== this.#peer) return;
    stats?.forEach((report: RTCInboundRtpStreamStats) => {
      if (report.type !== "inbound-rtp" || (report.framesDecoded ?? 0) <= this.#frames) return;
      this.#frames = report.framesDecoded ?? 0;
      this.#movedAt = performance.now();
      this.#awaitedSince = this.#movedAt;
      this.#patience = firstPatience;
    });
    // Where a browser refuses sound without a tap of its own, the picture still plays.
    if (this.isLive && this.video.paused) this.video.play().catch(() => Object.assign(this.video, { muted: true }));
    if (performance.now() - this.#movedAt < this.#patience) return;
    this.#patience = Math.min(2 * this.#patience, longestPatience);
    this.#connect();
  }

  #connect(): void {
    this.#life.abort();
    this.#life = new AbortController();
    this.#peer = undefined;
    this.#frames = 0;
    this.#movedAt = performance.now();
    if (!this.#camera || !hasWebRTC) return;
    const { signal } = this.#life;
    this.#peer = newPeer(this.#iceServers, signal);
    // Whatever goes wrong, the drawn table stands in, and a later look tries again.
    this.#receive(this.#peer, this.#camera.whep, signal).catch((error: unknown) => {
      if (!signal.aborted) this.#lacksCodec = error instanceof Refused && error.problem.code === "bad_offer";
    });
  }

  async #receive(peer: RTCPeerConnection, address: string, until: AbortSignal): Promise<void> {
    const video = peer.addTransceiver("video", { direction: "recvonly" });
    const audio = peer.addTransceiver("audio", { direction: "recvonly" });
    this.video.srcObject = new MediaStream([video.receiver.track, audio.receiver.track]);
    await negotiate(peer, address, until);
    // An outside service may accept the offer, and yet leave out the video.
    if (video.currentDirection !== "recvonly") throw new Refused(localProblem("bad_offer"));
    this.#lacksCodec = false;
  }
}
