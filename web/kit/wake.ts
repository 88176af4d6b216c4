/**
 * Keeps the screen on until `until` is aborted. A hidden tab loses the wake lock, and iOS grants one only after a tap.
 * So while the page has none, it asks again at each tap and whenever the tab returns.
 */
export function stayAwake(until: AbortSignal): void {
  if (!("wakeLock" in navigator)) return;
  let lock: WakeLockSentinel | undefined;
  let isAsking = false;
  const take = async (): Promise<void> => {
    if (isAsking || document.hidden || (lock && !lock.released)) return;
    isAsking = true;
    // A device in power-saving mode refuses the lock. The game works without it.
    lock = await navigator.wakeLock.request("screen").catch(() => undefined);
    isAsking = false;
    if (until.aborted) await lock?.release();
  };
  for (const event of ["visibilitychange", "click"])
    document.addEventListener(event, () => void take(), { signal: until });
  until.addEventListener("abort", () => lock?.release());
  void take();
}
