// The first half of a double tap can open a table, close a panel or remove a row. The second half would then land on
// whatever has taken that place, which may be a bet.

import { swallow } from "./dom.ts";

/** A second tap comes within this many milliseconds and this many pixels of the first. */
const doubleTapTime = 450;
const doubleTapReach = 24;

interface Tap {
  control: Element;
  x: number;
  y: number;
  at: number;
}

const controlAround = (element: Element): Element => element.closest("a, button, label, summary") ?? element;

function tapOf(event: MouseEvent): Tap | undefined {
  // A click from the keyboard has no position.
  if (event.detail === 0 || !(event.target instanceof Element)) return undefined;
  return { control: controlAround(event.target), x: event.clientX, y: event.clientY, at: event.timeStamp };
}

function isSecondHalf(first: Tap, second: Tap): boolean {
  return second.at - first.at < doubleTapTime && Math.hypot(second.x - first.x, second.y - first.y) < doubleTapReach;
}

/** Ignores the second half of a double tap whose first half has made its own control go away. */
export function ignoreStrayTaps(): void {
  let last: Tap | undefined;
  let usesMouse = false;
  const notePointer = ({ pointerType }: PointerEvent): void => {
    usesMouse = pointerType === "mouse";
  };
  const isStray = (tap: Tap, clicks: number): boolean => {
    if (!last) return false;
    // For a mouse, the system has counted the clicks. Not every browser does that for a finger.
    const isDouble = usesMouse ? clicks > 1 : isSecondHalf(last, tap);
    return isDouble && !last.control.contains(document.elementFromPoint(last.x, last.y));
  };
  const check = (event: MouseEvent): void => {
    const tap = tapOf(event);
    if (!tap) return;
    // A label passes its click on to its field, with the same time.
    if (last?.at === tap.at && last.control instanceof HTMLLabelElement) return;
    if (isStray(tap, event.detail)) swallow(event);
    else last = tap;
  };
  // The first half may have opened a panel. A press would close that or select its text before there is any click.
  const checkPress = (event: MouseEvent): void => {
    const tap = tapOf(event);
    if (tap?.control.closest("dialog") && isStray(tap, event.detail)) swallow(event);
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("mousedown", checkPress, { capture: true });
  addEventListener("click", check, { capture: true });
}
