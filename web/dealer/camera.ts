import "./camera.css";
import { div, fill, html, set, span, write } from "../kit/dom.ts";
import { Feed } from "../kit/feed.ts";
import { icon } from "../kit/icons.ts";
import { keep, kept } from "../model/storage.ts";
import { apiRoot, explain, Refused, tablePath } from "../net/api.ts";
import { isHeld, negotiate, newPeer } from "../net/negotiate.ts";
import type { Session } from "../net/session.ts";
import type { Camera as Published } from "../wire.ts";
import { text } from "./locales/text.ts";

type Name = "main" | "squeeze";

/** How long a publication may take to go on air before it is offered again. */
const patience = 5000;

/** One of the studio's cameras. Once started it stays on air, through a reload and a restart of the server. */
export class Camera {
  readonly element: HTMLElement;
  readonly #name: Name;
  readonly #address: string;
  readonly #session: Session;
  /** What this device remembers: the camera that was chosen. This tab also remembers whether it is on. */
  readonly #key: string;
  readonly #preview = html("video", { playsinline: true, autoplay: true, "aria-hidden": "true" });
  readonly #button = html("button", { type: "button", class: "button" });
  readonly #devices: HTMLSelectElement;
  readonly #state = html("span", { class: "camera-state", role: "status" });
  /** What someone else publishes, so that a supervisor can see the cards. */
  readonly #feed: Feed;
  readonly #trouble = html("p", { class: "camera-trouble", role: "status" });
  #stream: MediaStream | undefined;
  #publication = new AbortController();
  /** The connection and the session of this tab's publication, once the server has accepted it. */
  #accepted: { peer: RTCPeerConnection; session: string } | undefined;
  #offeredAt = 0;
  #published: Published | undefined;
  #complaint = "";

  constructor(name: Name, table: string, session: Session, until: AbortSignal) {
    this.#name = name;
    this.#address = `${apiRoot}${tablePath(table)}/cameras/${name}/whip`;
    this.#session = session;
    this.#key = `sabot.camera.${table}.${name}`;
    this.#preview.muted = true;
    this.#feed = new Feed(name, session.site.ice_servers ?? []);
    this.#devices = html("select", {
      class: "field",
      "aria-label": text().camera.device,
      onchange: () => this.#choose(),
    });
    this.#button.addEventListener("click", () => (this.#stream ? this.#turnOff() : void this.#start()));
    this.element = div(
      "camera",
      div("camera-picture", this.#preview, this.#feed.video, this.#state, this.#trouble),
      div("camera-controls", this.#button, this.#devices),
    );
    const checks = setInterval(() => {
      void this.#look();
      void this.#keepOnAir();
    }, 1000);
    until.addEventListener("abort", () => {
      clearInterval(checks);
      this.#feed.watch(undefined);
      this.#stop();
    });
    this.#draw();
    if (kept(this.#key, 0, "sessionStorage") === session.site.you?.id) void this.#start();
  }

  /** Takes the server's word on who publishes this camera. */
  show(published: Published | undefined): void {
    const isTakenOver =
      this.#published?.by === this.#session.nickname && published?.by && published.by !== this.#published.by;
    this.#published = published;
    if (isTakenOver) this.#turnOff();
    this.#draw();
  }

  async #start(): Promise<void> {
    const said = text().camera;
    this.#stop();
    this.#complaint = "mediaDevices" in navigator ? "" : said.needsHttps;
    const stream = this.#complaint ? undefined : await this.#film();
    if (stream && !this.element.isConnected) for (const track of stream.getTracks()) track.stop();
    else if (stream) {
      this.#stop();
      this.#stream = stream;
      keep(this.#key, this.#session.site.you?.id, "sessionStorage");
      stream.getVideoTracks()[0]?.addEventListener("ended", () => this.#turnOff(said.unplugged));
      void this.#offer(stream);
      await this.#listDevices(stream);
    }
    this.#draw();
  }

  /** A studio without a microphone, or whose chosen camera is gone, still gets a picture. */
  async #film(): Promise<MediaStream | undefined> {
    const size = { width: { ideal: 1280 }, height: { ideal: 720 } };
    const chosen = { ...size, deviceId: { exact: kept(this.#key, "") } };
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
    const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    fill(
      this.#devices,
      ...cameras.map(({ deviceId, label }) => html("option", { value: deviceId, selected: deviceId === inUse }, label)),
    );
  }

  #choose(): void {
    keep(this.#key, this.#devices.value);
    void this.#start();
  }

  async #offer(stream: MediaStream): Promise<void> {
    this.#publication.abort();
    this.#publication = new AbortController();
    this.#accepted = undefined;
    this.#offeredAt = performance.now();
    const { signal } = this.#publication;
    const peer = newPeer(this.#session.site.ice_servers ?? [], signal);
    for (const track of stream.getTracks()) peer.addTransceiver(track, { direction: "sendonly", streams: [stream] });
    try {
      const session = await negotiate(peer, this.#address, signal);
      if (session) this.#accepted = { peer, session };
    } catch (error) {
      // A refusal will be repeated, and anything else may pass.
      if (error instanceof Refused && error.problem.status < 500)
        this.#turnOff(explain(error.problem, text().refusals));
    }
  }

  async #look(): Promise<void> {
    await this.#feed.look();
    write(this.#trouble, this.#feed.trouble);
  }

  async #keepOnAir(): Promise<void> {
    const offeredAt = this.#offeredAt;
    if (!this.#stream || performance.now() - offeredAt < patience) return;
    if (this.#published && !(await this.#isBroken())) return;
    // The camera may have been stopped or offered again while the server was asked.
    if (this.#stream && offeredAt === this.#offeredAt) await this.#offer(this.#stream);
  }

  /**
   * Reports whether the relay is waiting on a connection that this browser has lost, as after a change of network. A
   * session that the relay has ended does not count: another tab may have taken the camera over.
   */
  async #isBroken(): Promise<boolean> {
    if (!this.#accepted) return false;
    const { peer, session } = this.#accepted;
    return ["disconnected", "failed"].includes(peer.connectionState) && (await isHeld(session));
  }

  #turnOff(complaint = ""): void {
    keep(this.#key, 0, "sessionStorage");
    this.#complaint = complaint;
    this.#stop();
    this.#draw();
  }

  #stop(): void {
    this.#publication.abort();
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    this.#stream = undefined;
  }

  #draw(): void {
    const [said, by] = [text().camera, this.#published?.by];
    if (this.#preview.srcObject !== (this.#stream ?? null)) this.#preview.srcObject = this.#stream ?? null;
    const watched = this.#stream ? undefined : this.#published;
    this.#feed.watch(watched);
    [this.#preview.hidden, this.#feed.video.hidden] = [Boolean(watched), !watched];
    const state = by ? said.onAir(by) : this.#published ? said.outside : this.#stream ? said.connecting : said.off;
    write(set(this.#state, { "data-on-air": Boolean(by) }), this.#complaint || state);
    fill(this.#button, icon("camera"), span("", (this.#stream ? said.stop : said.start)[this.#name]));
    this.#button.hidden = Boolean(this.#published) && !by;
    this.#devices.hidden = !this.#stream || this.#devices.length < 2;
  }
}
