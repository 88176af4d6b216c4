// The server's time is kept against the page's monotonic timer, so the device's own clock can be wrong.

/** Until the server has been heard, the device is believed. */
let offset = Date.now() - performance.now();

/** Notes that the server's clock showed `serverTime` about half of `roundTrip` ago. */
export function setClock(serverTime: string, roundTrip = 0): void {
  offset = Date.parse(serverTime) + roundTrip / 2 - performance.now();
}

export const serverNow = (): number => Math.round(performance.now() + offset);

export const millisecondsUntil = (serverTime: string): number => Date.parse(serverTime) - serverNow();

export const secondsUntil = (serverTime: string): number =>
  Math.max(0, Math.ceil(millisecondsUntil(serverTime) / 1000));
