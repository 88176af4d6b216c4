import "./picture.css";
import { div, html, set } from "../kit/dom.ts";
import { preferences } from "../kit/preferences.ts";
import type { Camera, ICEServer, Video } from "../wire.ts";
import { negotiate, newPeer } from "./negotiate.ts";

const lookInterval = 500;
/** A picture that stands still for this long gives way to the drawn table. */
const frozenAfter = 2000;
/** How long a connection may bring no picture before another is tried. It doubles each time, up to the longest. */
const [firstPatience, longestPatience] = [5000, 30_000];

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

  constructor(name: string, iceServers: ICEServer[]) {
    this.#iceServers = iceServers;
    set(this.video, { "data-camera": name }).muted = true;
  }

  get isLive(): boolean {
    return this.#frames > 0 && performance.now() - this.#movedAt < frozenAfter;
  }

  watch(camera: Camera | undefined): void {
    if (camera?.whep === this.#camera?.whep && camera?.take === this.#camera?.take) return;
    this.#camera = camera;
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
      [this.#frames, this.#movedAt, this.#patience] = [report.framesDecoded ?? 0, performance.now(), firstPatience];
    });
    // Where a browser refuses sound without a tap of its own, the picture still plays.
    if (this.isLive && this.video.paused) this.video.play().catch(() => Object.assign(this.video, { muted: true }));
    if (performance.now() - this.#movedAt < this.#patience) return;
    this.#patience = Math.min(2 * this.#patience, longestPatience);
    this.#connect();
  }

  #connect(): void {
    this.#life.abort();
    [this.#life, this.#peer, this.#frames, this.#movedAt] = [new AbortController(), undefined, 0, performance.now()];
    if (!this.#camera || !("RTCPeerConnection" in window)) return;
    this.#peer = newPeer(this.#iceServers, this.#life.signal);
    const receive = (kind: string): MediaStreamTrack[] =>
      this.#peer ? [this.#peer.addTransceiver(kind, { direction: "recvonly" }).receiver.track] : [];
    this.video.srcObject = new MediaStream(["video", "audio"].flatMap(receive));
    // Whatever went wrong, the drawn table stands in, and a later look tries again.
    negotiate(this.#peer, this.#camera.whep, this.#life.signal).catch(() => undefined);
  }
}

/** A studio's pictures and the dealer's voice. While one is live, the room has `data-video`. */
export class Picture {
  readonly element: HTMLElement;
  readonly #room: Element;
  readonly #main: Feed;
  readonly #squeeze: Feed;
  #wantsSqueeze = false;

  constructor(room: Element, iceServers: ICEServer[], until: AbortSignal) {
    this.#room = room;
    this.#main = new Feed("main", iceServers);
    this.#squeeze = new Feed("squeeze", iceServers);
    this.element = div("picture", this.#main.video, this.#squeeze.video);
    const looks = setInterval(() => void this.#look(), lookInterval);
    until.addEventListener("abort", () => {
      clearInterval(looks);
      this.watch({ cameras: {} });
    });
    // Browsers allow sound only once the player has done something.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.#sound(), { signal: until });
    preferences.watch(() => this.#sound(), until);
  }

  get isLive(): boolean {
    return this.#main.isLive;
  }

  watch({ cameras }: Video): void {
    this.#main.watch(cameras.main);
    this.#squeeze.watch(cameras.squeeze);
    this.#draw();
  }

  /** Both cameras are always received, so the picture switches at once. */
  showSqueeze(wanted: boolean): void {
    this.#wantsSqueeze = wanted;
    this.#draw();
  }

  async #look(): Promise<void> {
    await Promise.all([this.#main.look(), this.#squeeze.look()]);
    this.#draw();
  }

  #draw(): void {
    const camera = this.#wantsSqueeze && this.#squeeze.isLive ? "squeeze" : this.#main.isLive && "main";
    set(this.#room, { "data-video": camera });
  }

  #sound(): void {
    const { voice, volume } = preferences.value;
    Object.assign(this.#main.video, { muted: !voice || !navigator.userActivation.hasBeenActive, volume });
  }
}
