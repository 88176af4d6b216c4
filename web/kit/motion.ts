const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const pause = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Plays an animation, and resolves when it is over. It does nothing if the player prefers reduced motion or the tab is
 * hidden.
 */
export async function animate(
  element: Element,
  frames: Keyframe[],
  duration: number,
  options: { delay?: number; easing?: string; fill?: FillMode } = {},
): Promise<void> {
  if (reducedMotion.matches || document.hidden) return;
  element.animate(frames, { duration, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)", fill: "backwards", ...options });
  // We wait for a timer, because an animation's own promise may never resolve if the element or the tab is hidden.
  await pause(duration + (options.delay ?? 0));
}

/** Returns the value of `translate` that puts an element's centre on that of another. */
export function offsetTo(element: Element, other: Element): string {
  const from = element.getBoundingClientRect();
  const to = other.getBoundingClientRect();
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}

/**
 * Counts from one whole number to another, slowing towards the end. With reduced motion or a hidden tab, it shows only
 * the last.
 */
export async function countUp(
  from: number,
  to: number,
  duration: number,
  show: (value: number) => void,
): Promise<void> {
  const start = performance.now();
  let share = 0;
  while (share < 1 && from !== to && !reducedMotion.matches && !document.hidden) {
    show(Math.round(from + (to - from) * share * (2 - share)));
    await pause(30);
    share = (performance.now() - start) / duration;
  }
  show(to);
}
