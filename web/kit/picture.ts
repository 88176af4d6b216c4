import "./picture.css";
import { locale } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { serverNow } from "../model/clock.ts";
import { preferences } from "../model/preferences.ts";
import type { Site, Video } from "../wire.ts";
import { CameraFeed } from "./camera-feed.ts";
import { div, html, setAttributes, setText } from "./dom.ts";
import { repeatEvery } from "./timer.ts";
import { VideoSound } from "./video-sound.ts";

const checkInterval = 500;

/**
 * A studio's video and the dealer's voice. While video is playing, the room element has the attribute `data-video`. If
 * the main camera is on air but cannot be shown, `note` says why.
 */
export class StudioPicture {
  readonly element: HTMLElement;
  /** The page puts this below the game's screen, where it covers nothing. */
  readonly note = html("p", { class: "picture-note", role: "status" });
  readonly #room: Element;
  /** Shows the studio's time, and how far the picture is behind it. */
  readonly #timing = html("p", { class: "picture-timing" });
  readonly #studioTime: Intl.DateTimeFormat;
  readonly #studioDelay: number;
  readonly #main: CameraFeed;
  readonly #squeeze: CameraFeed;
  readonly #voice: VideoSound;
  #wantsSqueeze = false;
  /** A screen sets this if its picture has no free corner. The timing then goes into the note. */
  hasNoRoomForTiming = false;

  constructor(room: Element, site: Site, until: AbortSignal) {
    const iceServers = site.ice_servers ?? [];
    this.#studioTime = new Intl.DateTimeFormat(locale(), { timeStyle: "medium", timeZone: site.time_zone ?? "UTC" });
    this.#studioDelay = site.studio_delay ?? 0;
    this.#room = room;
    this.#main = new CameraFeed("main", iceServers);
    this.#squeeze = new CameraFeed("squeeze", iceServers);
    this.#voice = new VideoSound(this.#main.video, until);
    this.element = div("picture", this.#main.video, this.#squeeze.video, this.#timing);
    repeatEvery(checkInterval, () => void this.#checkFrames(), until);
    until.addEventListener("abort", () => this.watch({ cameras: {} }));
    // Browsers allow sound only after a click or a key press.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.#updateSound(), { signal: until });
    preferences.watch(() => this.#updateSound(), until);
  }

  get isLive(): boolean {
    return this.#main.isLive;
  }

  watch({ cameras }: Video): void {
    this.#main.watch(cameras.main);
    this.#squeeze.watch(cameras.squeeze);
    this.#draw();
  }

  /** Switches to the squeeze camera or back. Both cameras are always received, so the switch is immediate. */
  showSqueeze(wanted: boolean): void {
    this.#wantsSqueeze = wanted;
    this.#draw();
  }

  async #checkFrames(): Promise<void> {
    await Promise.all([this.#main.checkFrames(), this.#squeeze.checkFrames()]);
    this.#draw();
  }

  #draw(): void {
    const feeds = this.#wantsSqueeze ? [this.#squeeze, this.#main] : [this.#main];
    const shown = feeds.find((feed) => feed.isLive);
    setAttributes(this.#room, { "data-video": shown?.video.dataset.camera });
    const timing = this.#timingText(shown?.delay);
    const below = this.hasNoRoomForTiming ? timing : "";
    setText(this.#timing, this.hasNoRoomForTiming ? "" : timing);
    setText(this.note, shown ? below : this.#main.problemText);
    // A screen reader must not read the clock out every second.
    setAttributes(this.note, { "aria-live": below ? "off" : undefined });
  }

  #timingText(fromRelay: number | undefined): string {
    if (fromRelay === undefined) return "";
    const tenths = Math.ceil(10 * (this.#studioDelay + fromRelay));
    const seconds = (tenths / 10).toLocaleString(locale(), { minimumFractionDigits: 1 });
    return words().pictureTiming(this.#studioTime.format(serverNow()), seconds);
  }

  #updateSound(): void {
    const { voice, volume } = preferences.value;
    this.#voice.set(voice && navigator.userActivation.hasBeenActive, volume);
  }
}
