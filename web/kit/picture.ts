import "./picture.css";
import { preferences } from "../model/preferences.ts";
import type { ICEServer, Video } from "../wire.ts";
import { div, html, set, write } from "./dom.ts";
import { Feed } from "./feed.ts";

const lookInterval = 500;

/**
 * A studio's pictures and the dealer's voice. While a picture is live, the room has `data-video`. While the main camera
 * is on air but cannot be shown, a note says why.
 */
export class Picture {
  readonly element: HTMLElement;
  /** It belongs in the room itself, below the game's screen, where it covers nothing. */
  readonly note = html("p", { class: "picture-note", role: "status" });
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
    write(this.note, camera ? "" : this.#main.trouble);
  }

  #sound(): void {
    const { voice, volume } = preferences.value;
    Object.assign(this.#main.video, { muted: !voice || !navigator.userActivation.hasBeenActive, volume });
  }
}
