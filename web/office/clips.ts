// Ties a round's story to its video. A click on a line shows that moment, and the line that is playing is marked.

const videos = (): HTMLVideoElement[] => [...document.querySelectorAll<HTMLVideoElement>(".clip video")];
const lines = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(".story [data-at]")];

/** Takes every camera to a moment, and stops it there. */
function show(at: number): void {
  const covering = videos().filter(({ dataset }) => Number(dataset.from) <= at && at <= Number(dataset.to));
  for (const video of videos()) video.pause();
  for (const video of covering) video.currentTime = (at - Number(video.dataset.from)) / 1000;
  covering[0]?.scrollIntoView({ block: "nearest" });
}

function markLineAt(video: HTMLVideoElement): void {
  const now = Number(video.dataset.from) + Math.round(1000 * video.currentTime);
  const current = lines().findLast(({ dataset }) => Number(dataset.at) <= now);
  for (const line of lines()) line.ariaCurrent = line.dataset.at === current?.dataset.at ? "true" : null;
}

export function linkStoryToClips(): void {
  for (const line of lines()) line.addEventListener("click", () => show(Number(line.dataset.at)));
  for (const video of videos()) video.addEventListener("timeupdate", () => markLineAt(video));
}
