import { words } from "../locales/words.ts";
import { localProblem, pathOf, Refused } from "../net/api.ts";
import { negotiate, negotiateByGrant, newPeer } from "../net/negotiate.ts";
import type { Camera, ICEServer } from "../wire.ts";
import { DelayMeter } from "./delay.ts";
import { html, setAttributes } from "./dom.ts";

/** After this many milliseconds without a new frame, the video counts as frozen and the drawn table replaces it. */
const frozenAfter = 2000;
/**
 * How long a connection may deliver no frame before it is replaced. This doubles with each attempt, up to
 * `longestTimeout`.
 */
const firstTimeout = 5000;
const longestTimeout = 30_000;
/** How long a camera that is on air may deliver no frame before the viewer is told. This allows for two attempts. */
const missingAfter = 15_000;

const hasWebRTC = "RTCPeerConnection" in window;

/** Receives one camera's video by WHEP. It reconnects by itself for as long as the camera is on air. */
export class CameraFeed {
  readonly video = html("video", { playsinline: true, disablepictureinpicture: true, "aria-hidden": "true" });
  readonly #iceServers: ICEServer[];
  #camera: Camera | undefined;
  #peer: RTCPeerConnection | undefined;
  #attempt = new AbortController();
  #frames = 0;
  #delay = new DelayMeter();
  /** When the connection was made, or last delivered a frame. */
  #lastFrameAt = 0;
  #timeout = firstTimeout;
  /**
   * When the camera went on air, or last delivered a frame. Unlike `#lastFrameAt`, a new connection does not reset it.
   */
  #awaitedSince = 0;
  #lacksCodec = false;

  constructor(name: string, iceServers: ICEServer[]) {
    this.#iceServers = iceServers;
    setAttributes(this.video, { "data-camera": name });
    this.video.muted = true;
  }

  get isLive(): boolean {
    return this.#frames > 0 && performance.now() - this.#lastFrameAt < frozenAfter;
  }

  /** The seconds from the relay to this screen. */
  get delay(): number | undefined {
    return this.#delay.seconds;
  }

  /** A sentence that says why a camera that is on air cannot be shown, or "" if there is nothing to say. */
  get problemText(): string {
    if (!this.#camera) return "";
    if (this.#lacksCodec || !hasWebRTC) return words().videoTrouble.unplayable;
    return performance.now() - this.#awaitedSince > missingAfter ? words().videoTrouble.missing : "";
  }

  watch(camera: Camera | undefined): void {
    if (camera?.whep === this.#camera?.whep && camera?.take === this.#camera?.take) return;
    this.#camera = camera;
    this.#awaitedSince = performance.now();
    this.#lacksCodec = false;
    this.#timeout = firstTimeout;
    this.#connect();
  }

  /**
   * Checks that frames are still being decoded, and reconnects if they have stopped for too long. The frame count
   * reveals a frozen picture sooner than the connection's state does. The owner calls this at an interval.
   */
  async checkFrames(): Promise<void> {
    const peer = this.#peer;
    if (!peer) return;
    const stats = await peer.getStats().catch(() => undefined);
    if (peer !== this.#peer) return;
    if (stats) this.#delay.read(stats);
    stats?.forEach((report: RTCInboundRtpStreamStats) => {
      if (report.type !== "inbound-rtp" || (report.framesDecoded ?? 0) <= this.#frames) return;
      this.#frames = report.framesDecoded ?? 0;
      this.#lastFrameAt = performance.now();
      this.#awaitedSince = this.#lastFrameAt;
      this.#timeout = firstTimeout;
    });
    // If the browser refuses to autoplay with sound, the video is muted, and the next check plays it that way.
    if (this.isLive && this.video.paused) {
      this.video.play().catch(() => {
        this.video.muted = true;
      });
    }
    if (performance.now() - this.#lastFrameAt < this.#timeout) return;
    this.#timeout = Math.min(2 * this.#timeout, longestTimeout);
    this.#connect();
  }

  #connect(): void {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    this.#peer = undefined;
    this.#frames = 0;
    this.#delay = new DelayMeter();
    this.#lastFrameAt = performance.now();
    if (!this.#camera || !hasWebRTC) return;
    const { signal } = this.#attempt;
    this.#peer = newPeer(this.#iceServers, signal);
    // After any error the drawn table stays on screen, and a later `checkFrames` tries again.
    this.#receive(this.#peer, this.#camera, signal).catch((error: unknown) => {
      if (!signal.aborted) this.#lacksCodec = error instanceof Refused && error.problem.code === "bad_offer";
    });
  }

  async #receive(peer: RTCPeerConnection, { whep, grants }: Camera, until: AbortSignal): Promise<void> {
    const video = peer.addTransceiver("video", { direction: "recvonly" });
    const audio = peer.addTransceiver("audio", { direction: "recvonly" });
    this.video.srcObject = new MediaStream([video.receiver.track, audio.receiver.track]);
    await (grants ? negotiateByGrant(peer, pathOf(grants), until) : negotiate(peer, whep, until));
    // An outside service may accept the offer, and yet leave out the video.
    if (video.currentDirection !== "recvonly") throw new Refused(localProblem("bad_offer"));
    this.#lacksCodec = false;
  }
}
