/** Calls `tick` at an interval until `until` is aborted. The first call comes after one interval. */
export function repeatEvery(milliseconds: number, tick: () => void, until: AbortSignal): void {
  const timer = setInterval(tick, milliseconds);
  until.addEventListener("abort", () => clearInterval(timer));
}
