// The server's time is kept as an offset from `performance.now()`, so countdowns are right even if the device's clock
// is wrong.

/** Until the server has sent its time, this follows the device's clock. */
let offset = Date.now() - performance.now();

/** A correction of more than this many milliseconds is a jump, and not the jitter of the network. */
const largestJitter = 1000;
const jumps = new EventTarget();

export const onClockJump = (listener: () => void, until: AbortSignal): void =>
  jumps.addEventListener("jump", listener, { signal: until });

/** Sets the clock from a time that the server sent. It allows half of `roundTrip` for the message's journey. */
export function setClock(serverTime: string, roundTrip = 0): void {
  const before = offset;
  offset = Date.parse(serverTime) + roundTrip / 2 - performance.now();
  if (Math.abs(offset - before) > largestJitter) jumps.dispatchEvent(new Event("jump"));
}

export const serverNow = (): number => Math.round(performance.now() + offset);

export const millisecondsUntil = (serverTime: string): number => Date.parse(serverTime) - serverNow();

export const secondsUntil = (serverTime: string): number =>
  Math.max(0, Math.ceil(millisecondsUntil(serverTime) / 1000));
