import { html } from "../../kit/dom.ts";
import { getVideo, Refused, tablePath } from "../../net/api.ts";

/** The milliseconds from one picture to the next. */
const interval = 10_000;

/** A recent picture from a studio table's camera. The server sends it as a video of one frame. */
export class Still {
  readonly element = html("div", { class: "tile-still" });
  #askedAt = Number.NEGATIVE_INFINITY;

  /** Fetches another picture if one is due. The owner calls this often, while the table could have one. */
  refresh(table: string): void {
    if (performance.now() - this.#askedAt < interval || document.hidden) return;
    this.#askedAt = performance.now();
    getVideo(`${tablePath(table)}/cameras/main/still`).then(
      (file) => this.#show(file),
      (error: unknown) => {
        if (!(error instanceof Refused)) throw error;
        this.element.replaceChildren();
      },
    );
  }

  /** The old picture stays until the new one has been decoded. */
  #show(file: Blob | undefined): void {
    if (!file) {
      this.element.replaceChildren();
      return;
    }
    const video = html("video", { playsinline: true, autoplay: true, disablepictureinpicture: true, tabindex: "-1" });
    video.muted = true;
    video.ariaHidden = "true";
    video.src = URL.createObjectURL(file);
    for (const outcome of ["loadeddata", "error"]) {
      video.addEventListener(outcome, () => {
        URL.revokeObjectURL(video.src);
        this.element.replaceChildren(...(video.error ? [] : [video]));
      });
    }
  }
}
