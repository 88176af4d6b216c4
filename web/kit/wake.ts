/** Keeps the screen on until `until` is aborted. A hidden page loses the lock, so it is taken again on return. */
export function stayAwake(until: AbortSignal): void {
  if (!("wakeLock" in navigator)) return;
  const take = async (): Promise<void> => {
    // A device that is saving power refuses, and the game goes on without.
    const lock = await navigator.wakeLock.request("screen").catch(() => undefined);
    if (until.aborted) await lock?.release();
    else until.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", () => document.hidden || take(), { signal: until });
  void take();
}
