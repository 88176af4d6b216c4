import { div } from "../kit/dom.ts";
import type { Session } from "../net/session.ts";
import type { Video } from "../wire.ts";
import { Camera, type CameraName } from "./camera.ts";

/** The cameras of one table, as its console shows them. */
export class Cameras {
  readonly element = div("cameras");
  readonly #byName = new Map<CameraName, Camera>();
  readonly #table: string;
  readonly #session: Session;
  readonly #until: AbortSignal;

  constructor(table: string, session: Session, until: AbortSignal) {
    this.#table = table;
    this.#session = session;
    this.#until = until;
  }

  show(video: Video, hasSqueezeCamera: boolean): void {
    const names: CameraName[] = hasSqueezeCamera ? ["main", "squeeze"] : ["main"];
    for (const name of names) {
      const camera = this.#byName.get(name) ?? this.#add(name, video);
      camera.show(video.cameras[name]);
    }
  }

  forgetComplaints(): void {
    for (const camera of this.#byName.values()) camera.forgetComplaint();
  }

  #add(name: CameraName, video: Video): Camera {
    const camera = new Camera(name, this.#table, video, this.#session, this.#until);
    this.#byName.set(name, camera);
    this.element.append(camera.element);
    return camera;
  }
}
