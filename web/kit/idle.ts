// Notices when a member of staff has left their screen. The console and the back office share one sign-in, so activity
// in any tab of either counts for all.

import { loadStored, store } from "../model/storage.ts";

const activeAtKey = "sabot.staff-active-at";
const checkInterval = 2000;

/** This tab's own copy of the time, for a browser that blocks storage. */
let activeAt = loadStored(activeAtKey, Date.now());
let idleLimit = Number.POSITIVE_INFINITY;
let hasBeenIdle = false;

function isIdle(): boolean {
  hasBeenIdle ||= Date.now() - Math.max(activeAt, loadStored(activeAtKey, 0)) >= idleLimit;
  return hasBeenIdle;
}

function noteActivity(): void {
  // When a laptop wakes, a key press can arrive before the next check. It must not cancel a lock that is already due.
  if (isIdle()) return;
  activeAt = Date.now();
  store(activeAtKey, activeAt);
}

/** Notes each key, tap and scroll. Call it once, before the user signs in. */
export function watchActivity(): void {
  for (const event of ["keydown", "pointerdown", "wheel"]) {
    addEventListener(event, noteActivity, { capture: true, passive: true });
  }
}

/** Ends the sign-in once the user has been idle for some seconds, and then loads the page again. With 0, it never does. */
export function lockWhenIdle(seconds: number, beforeReload?: () => void): void {
  if (!seconds || Number.isFinite(idleLimit)) return;
  idleLimit = seconds * 1000;
  const check = async (): Promise<void> => {
    if (isIdle()) {
      // If the server cannot be reached, the screen stays covered until it can.
      document.body.style.visibility = "hidden";
      const response = await fetch("/api/v1/staff/lock?as=staff", { method: "POST" }).catch(() => undefined);
      if (response?.ok || response?.status === 401) {
        beforeReload?.();
        location.reload();
        return;
      }
    }
    setTimeout(check, checkInterval);
  };
  void check();
}
