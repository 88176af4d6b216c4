const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const pause = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

/** Plays an animation, unless the player asked for none or is not looking. It resolves when the animation is over. */
export async function animate(
  element: Element,
  frames: Keyframe[],
  duration: number,
  options: { delay?: number; easing?: string; fill?: FillMode } = {},
): Promise<void> {
  if (reduced.matches || document.hidden) return;
  element.animate(frames, { duration, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)", fill: "backwards", ...options });
  // A timer ends even if the element or the tab is hidden meanwhile, which an animation's own promise may not.
  await pause(duration + (options.delay ?? 0));
}

/** Returns the value of `translate` that puts an element's centre on that of another. */
export function toward(element: Element, other: Element): string {
  const from = element.getBoundingClientRect();
  const to = other.getBoundingClientRect();
  return `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
}

/** Shows the whole numbers from one to another as a meter rolls, or the last at once where nothing may move. */
export async function countUp(
  from: number,
  to: number,
  duration: number,
  show: (value: number) => void,
): Promise<void> {
  const start = performance.now();
  for (let share = 0; share < 1 && from !== to && !reduced.matches && !document.hidden; ) {
    show(Math.round(from + (to - from) * share * (2 - share)));
    await pause(30);
    share = (performance.now() - start) / duration;
  }
  show(to);
}
