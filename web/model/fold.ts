// The geometry of a card that is peeled by hand. A card is 100 units wide and 140 high.

export type Point = [x: number, y: number];

export const cardWidth = 100;
export const cardHeight = 140;

const corners: Point[] = [
  [0, 0],
  [cardWidth, 0],
  [cardWidth, cardHeight],
  [0, cardHeight],
];

export interface Fold {
  /** The outline of the part that still lies face down. */
  lying: Point[];
  /** The outline of the part that is lifted, where it was before. */
  lifted: Point[];
  /** The share of the card's area that is lifted. */
  share: number;
  /** The reflection in the fold line, as the six numbers of a CSS matrix. */
  reflection: [number, number, number, number, number, number];
}

/** Returns where a touch takes hold of the card: at a corner if it is near one, and otherwise at the nearest side. */
export function gripAt([x, y]: Point): Point {
  const nearestX = x < cardWidth / 2 ? 0 : cardWidth;
  const nearestY = y < cardHeight / 2 ? 0 : cardHeight;
  const toSide = Math.abs(x - nearestX) / cardWidth;
  const toEnd = Math.abs(y - nearestY) / cardHeight;
  if (toSide < 0.3 && toEnd < 0.3) return [nearestX, nearestY];
  return toSide < toEnd ? [nearestX, cardHeight / 2] : [cardWidth / 2, nearestY];
}

/** Returns where the grip is after a drag. It cannot be pulled outwards, and a side moves only straight across. */
export function pulled([x, y]: Point, [dx, dy]: Point): Point {
  const inwards = (position: number, size: number, move: number): number => {
    if (position === 0) return Math.min(2 * size, Math.max(0, move));
    return position === size ? Math.max(-2 * size, Math.min(0, move)) : 0;
  };
  return [x + inwards(x, cardWidth, dx), y + inwards(y, cardHeight, dy)];
}

/** Folds the card so that the grip comes to lie at `to`. The fold line runs halfway between the two. */
export function fold(grip: Point, to: Point): Fold {
  const length = Math.hypot(to[0] - grip[0], to[1] - grip[1]);
  if (length === 0) return { lying: corners, lifted: [], share: 0, reflection: [1, 0, 0, 1, 0, 0] };
  const nx = (to[0] - grip[0]) / length;
  const ny = (to[1] - grip[1]) / length;
  const offset = (nx * (grip[0] + to[0]) + ny * (grip[1] + to[1])) / 2;
  const distance = ([x, y]: Point): number => nx * x + ny * y - offset;
  const lifted = cut((point) => -distance(point));
  return {
    lying: cut(distance),
    lifted,
    share: area(lifted) / (cardWidth * cardHeight),
    reflection: [1 - 2 * nx * nx, -2 * nx * ny, -2 * nx * ny, 1 - 2 * ny * ny, 2 * offset * nx, 2 * offset * ny],
  };
}

/** Returns the part of the card where a signed distance from a line is not negative. */
function cut(distance: (point: Point) => number): Point[] {
  return corners.flatMap((from, i) => {
    const to = corners[(i + 1) % corners.length] ?? from;
    const kept: Point[] = distance(from) >= 0 ? [from] : [];
    if (distance(from) * distance(to) >= 0) return kept;
    const along = distance(from) / (distance(from) - distance(to));
    const crossing: Point = [from[0] + along * (to[0] - from[0]), from[1] + along * (to[1] - from[1])];
    return [...kept, crossing];
  });
}

function area(outline: Point[]): number {
  const twice = outline.reduce((total, [x, y], i) => {
    const [nextX, nextY] = outline[(i + 1) % outline.length] ?? [x, y];
    return total + x * nextY - nextX * y;
  }, 0);
  return Math.abs(twice) / 2;
}
