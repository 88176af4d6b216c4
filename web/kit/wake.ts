/**
 * Keeps the screen on until `until` is aborted. A hidden tab loses the wake lock, so it is requested again when the tab
 * returns.
 */
export function stayAwake(until: AbortSignal): void {
  if (!("wakeLock" in navigator)) return;
  const take = async (): Promise<void> => {
    // A device in power-saving mode refuses the lock. The game works without it.
    const lock = await navigator.wakeLock.request("screen").catch(() => undefined);
    if (until.aborted) await lock?.release();
    else until.addEventListener("abort", () => lock?.release());
  };
  const takeIfVisible = (): void => {
    if (!document.hidden) void take();
  };
  document.addEventListener("visibilitychange", takeIfVisible, { signal: until });
  void take();
}
