import { audioContext } from "./sound.ts";

/**
 * Sets the volume of a video that plays a media stream. iOS ignores `video.volume`. There the video stays muted, and its
 * sound goes through a gain node instead.
 */
export class VideoSound {
  readonly #video: HTMLVideoElement;
  #detour: { source: MediaStreamAudioSourceNode; gain: GainNode } | undefined;
  #isOn = false;
  #volume = 1;

  constructor(video: HTMLVideoElement, until: AbortSignal) {
    this.#video = video;
    // Each reconnection gives the video a new stream.
    video.addEventListener("loadedmetadata", () => this.#apply());
    until.addEventListener("abort", () => this.#endDetour());
  }

  set(isOn: boolean, volume: number): void {
    this.#isOn = isOn;
    this.#volume = volume;
    this.#apply();
  }

  #apply(): void {
    const video = this.#video;
    video.volume = this.#volume;
    const isVolumeFixed = video.volume !== this.#volume || this.#detour !== undefined;
    const gain = isVolumeFixed ? this.#detourGain() : undefined;
    if (gain) gain.gain.value = this.#isOn ? this.#volume : 0;
    video.muted = !this.#isOn || gain !== undefined;
  }

  #detourGain(): GainNode | undefined {
    const context = audioContext();
    const stream = this.#video.srcObject;
    if (!context || !(stream instanceof MediaStream)) return undefined;
    if (this.#detour?.source.mediaStream !== stream) {
      this.#endDetour();
      this.#detour = { source: context.createMediaStreamSource(stream), gain: context.createGain() };
      this.#detour.source.connect(this.#detour.gain).connect(context.destination);
    }
    return this.#detour.gain;
  }

  #endDetour(): void {
    this.#detour?.gain.disconnect();
    this.#detour = undefined;
  }
}
