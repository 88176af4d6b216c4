import "./camera.css";
import { CameraFeed } from "../kit/camera-feed.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { icon } from "../kit/icons.ts";
import { repeatEvery } from "../kit/timer.ts";
import { loadStored, store } from "../model/storage.ts";
import { apiRoot, explain, Refused, tablePath } from "../net/api.ts";
import { negotiate, negotiateByGrant, newPeer, sessionExists } from "../net/negotiate.ts";
import type { Session } from "../net/session.ts";
import type { Camera as Published, Video } from "../wire.ts";
import { text } from "./locales/text.ts";

export type CameraName = "main" | "squeeze";

/**
 * How many milliseconds a camera may be off air before this tab sends its offer again. The tab also waits this long when
 * the camera drops off air. Someone may be taking it over, and the server names them only once their picture arrives.
 */
const onAirTimeout = 5000;
const checkInterval = 1000;

/** Offers H.264 if the browser can send it, and otherwise VP9. MediaMTX would take VP8, which it cannot record. */
function preferWhatMediaMTXRecords(peer: RTCPeerConnection): void {
  const sendable = RTCRtpSender.getCapabilities("video")?.codecs ?? [];
  const named = (name: string): RTCRtpCodec[] => sendable.filter(({ mimeType }) => mimeType === `video/${name}`);
  const codecs = [named("H264"), named("VP9")].find((list) => list.length > 0);
  const picture = peer.getTransceivers().find(({ sender }) => sender.track?.kind === "video");
  if (codecs) picture?.setCodecPreferences([...codecs, ...named("rtx")]);
}

/**
 * Publishes one of the studio's cameras by WHIP. Once started, it publishes again after a reload or a restart of the
 * server.
 */
export class Camera {
  readonly element: HTMLElement;
  readonly #name: CameraName;
  /** The camera's WHIP endpoint, as a path of the API. */
  readonly #path: string;
  /** True if the server's video goes through MediaMTX. */
  readonly #needsGrants: boolean;
  readonly #session: Session;
  /**
   * The storage key. Under it, localStorage has the chosen device, and sessionStorage the id of the user who has the
   * camera on in this tab.
   */
  readonly #key: string;
  readonly #preview = html("video", { playsinline: true, autoplay: true, "aria-hidden": "true" });
  readonly #button = html("button", { type: "button", class: "button" });
  readonly #devices: HTMLSelectElement;
  readonly #state = html("span", { class: "camera-state", role: "status" });
  /** Plays the camera when someone else publishes it, so that a supervisor can see the cards. */
  readonly #feed: CameraFeed;
  readonly #feedProblem = html("p", { class: "camera-trouble", role: "status" });
  #stream: MediaStream | undefined;
  #publication = new AbortController();
  /** The peer connection and the WHIP session's address, once the server has accepted this tab's offer. */
  #accepted: { peer: RTCPeerConnection; session: string } | undefined;
  /** When this tab last sent an offer, or saw the camera go off air. */
  #waitingSince = 0;
  /** True once the server has named this user as the publisher, since the camera was started in this tab. */
  #hasBeenOnAir = false;
  #published: Published | undefined;
  #complaint = "";

  constructor(name: CameraName, table: string, video: Video, session: Session, until: AbortSignal) {
    this.#name = name;
    this.#path = `${tablePath(table)}/cameras/${name}/whip`;
    this.#needsGrants = video.needs_grants === true;
    this.#session = session;
    this.#key = `sabot.camera.${table}.${name}`;
    this.#preview.muted = true;
    this.#feed = new CameraFeed(name, session.site.ice_servers ?? []);
    this.#devices = html("select", {
      class: "field",
      "aria-label": text().camera.device,
      onchange: () => this.#choose(),
    });
    this.#button.addEventListener("click", () => {
      if (this.#stream) this.#turnOff();
      else void this.#start();
    });
    this.element = div(
      "camera",
      div("camera-picture", this.#preview, this.#feed.video, this.#state, this.#feedProblem),
      div("camera-controls", this.#button, this.#devices),
    );
    repeatEvery(checkInterval, () => void this.#checkFeed(), until);
    repeatEvery(checkInterval, () => void this.#keepOnAir(), until);
    until.addEventListener("abort", () => {
      this.#feed.watch(undefined);
      this.#stop();
    });
    this.#draw();
    const wasOnBeforeReload = loadStored(this.#key, 0, "sessionStorage") === session.site.you?.id;
    if (wasOnBeforeReload) void this.#start();
  }

  /** Shows who publishes this camera, according to the server. If someone else has taken it over, this tab stops. */
  show(published: Published | undefined): void {
    if (this.#published && !published) this.#waitingSince = performance.now();
    this.#published = published;
    if (published?.by === this.#session.nickname) this.#hasBeenOnAir = true;
    else if (published?.by && this.#hasBeenOnAir) this.#turnOff();
    this.#draw();
  }

  /** Drops the reason why the camera could not be started, which may no longer hold. */
  forgetComplaint(): void {
    this.#complaint = "";
    this.#draw();
  }

  async #start(): Promise<void> {
    const labels = text().camera;
    this.#stop();
    this.#complaint = "mediaDevices" in navigator ? "" : labels.needsHttps;
    const stream = this.#complaint ? undefined : await this.#openDevice();
    if (stream && !this.element.isConnected) {
      // The dealer left the page while the browser was opening the camera.
      for (const track of stream.getTracks()) track.stop();
    } else if (stream) {
      this.#stop();
      this.#stream = stream;
      store(this.#key, this.#session.site.you?.id, "sessionStorage");
      stream.getVideoTracks()[0]?.addEventListener("ended", () => this.#turnOff(labels.unplugged));
      void this.#offer(stream);
      await this.#listDevices(stream);
    }
    this.#draw();
  }

  /** Opens the camera. It falls back to video without sound, and to the default camera if the chosen one is gone. */
  async #openDevice(): Promise<MediaStream | undefined> {
    const size = { width: { ideal: 1280 }, height: { ideal: 720 } };
    const chosen = { ...size, deviceId: { exact: loadStored(this.#key, "") } };
    for (const video of chosen.deviceId.exact ? [chosen, size] : [size]) {
      for (const audio of this.#name === "main" ? [true, false] : [false]) {
        const stream = await navigator.mediaDevices.getUserMedia({ video, audio }).catch(() => undefined);
        if (stream) return stream;
      }
    }
    this.#complaint = text().camera.refused;
    return undefined;
  }

  async #listDevices(stream: MediaStream): Promise<void> {
    const inUse = stream.getVideoTracks()[0]?.getSettings().deviceId;
    const devices = await navigator.mediaDevices.enumerateDevices();
    const cameras = devices.filter(({ kind }) => kind === "videoinput");
    setChildren(
      this.#devices,
      ...cameras.map(({ deviceId, label }) => html("option", { value: deviceId, selected: deviceId === inUse }, label)),
    );
  }

  #choose(): void {
    store(this.#key, this.#devices.value);
    void this.#start();
  }

  async #offer(stream: MediaStream): Promise<void> {
    this.#publication.abort();
    this.#publication = new AbortController();
    this.#accepted = undefined;
    this.#waitingSince = performance.now();
    const { signal } = this.#publication;
    const peer = newPeer(this.#session.site.ice_servers ?? [], signal);
    for (const track of stream.getTracks()) peer.addTransceiver(track, { direction: "sendonly", streams: [stream] });
    try {
      if (this.#needsGrants) {
        preferWhatMediaMTXRecords(peer);
        await negotiateByGrant(peer, `${this.#path}-grants`, signal);
        return;
      }
      const session = await negotiate(peer, apiRoot + this.#path, signal);
      if (session) this.#accepted = { peer, session };
    } catch (error) {
      // A failure with a status below 500 turns the camera off. After any other, `#keepOnAir` sends the offer again.
      if (error instanceof Refused && error.problem.status < 500 && error.problem.code !== "unavailable") {
        this.#turnOff(explain(error.problem, text().refusals));
      }
    }
  }

  async #checkFeed(): Promise<void> {
    await this.#feed.checkFrames();
    setText(this.#feedProblem, this.#feed.problemText);
  }

  async #keepOnAir(): Promise<void> {
    const since = this.#waitingSince;
    if (!this.#stream || performance.now() - since < onAirTimeout) return;
    if (this.#published && !(await this.#isBroken())) return;
    // The camera may have been stopped or offered again while we waited for the server.
    if (this.#stream && since === this.#waitingSince) await this.#offer(this.#stream);
  }

  /**
   * Reports whether this browser has lost its connection, for example after a change of network, while the relay still
   * has the session. If the relay has ended the session, another tab may have taken over, so we must not publish again.
   */
  async #isBroken(): Promise<boolean> {
    if (!this.#accepted) return false;
    const { peer, session } = this.#accepted;
    return ["disconnected", "failed"].includes(peer.connectionState) && (await sessionExists(session));
  }

  #turnOff(complaint = ""): void {
    store(this.#key, 0, "sessionStorage");
    this.#complaint = complaint;
    this.#stop();
    this.#draw();
  }

  #stop(): void {
    this.#publication.abort();
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = undefined;
    this.#hasBeenOnAir = false;
  }

  #stateText(): string {
    const labels = text().camera;
    if (this.#published?.stalled) return labels.stalled;
    if (this.#published?.by) return labels.onAir(this.#published.by);
    if (this.#published) return labels.outside;
    return this.#stream ? labels.connecting : labels.off;
  }

  #draw(): void {
    const labels = text().camera;
    const by = this.#published?.by;
    if (this.#preview.srcObject !== (this.#stream ?? null)) this.#preview.srcObject = this.#stream ?? null;
    const watched = this.#stream ? undefined : this.#published;
    this.#feed.watch(watched);
    this.#preview.hidden = Boolean(watched);
    this.#feed.video.hidden = !watched;
    setAttributes(this.#state, { "data-on-air": Boolean(by) && !this.#published?.stalled });
    setText(this.#state, this.#complaint || this.#stateText());
    setChildren(this.#button, icon("camera"), span("", (this.#stream ? labels.stop : labels.start)[this.#name]));
    this.#button.hidden = Boolean(this.#published) && !by;
    this.#devices.hidden = !this.#stream || this.#devices.length < 2;
  }
}
