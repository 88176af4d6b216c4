// Lays out baccarat's roads, the grids of past results. This mirrors the Go package baccarat/roads, and both are tested
// against the same recorded roads. Laying them out here saves sending the grids to every player after every round.

export const rows = 6;

export type Side = "P" | "B" | "T";
/** A derived road's mark: red (r) if the shoe repeats an earlier pattern, and blue (b) if it does not. */
export type Colour = "r" | "b";

export interface Round {
  winner: Side;
  total?: number;
  playerPair?: boolean;
  bankerPair?: boolean;
  natural?: boolean;
}

/**
 * One mark of the Big Road: a win, and the ties that are drawn on it. `winner` is T only while the shoe has had nothing
 * but ties.
 */
export interface Ring extends Round {
  ties: number;
}

export interface Cell<Mark> {
  column: number;
  row: number;
  mark: Mark;
}

/** The derived roads, and how many streaks each looks back. */
const looksBack = { bigEye: 1, small: 2, cockroach: 3 } as const;
export type Derived = keyof typeof looksBack;
export const derivedRoads = Object.keys(looksBack) as Derived[];

/** Parses a round from the API. B9pn is a Banker win with 9, a Player pair (p) and a natural (n). */
export const parseRound = (mark: string): Round => ({
  winner: mark.charAt(0) as Side,
  total: mark.length > 1 ? Number(mark.charAt(1)) : undefined,
  playerPair: mark.includes("p"),
  bankerPair: mark.includes("b"),
  natural: mark.includes("n"),
});

export const beadRoad = (rounds: Round[]): Cell<Round>[] =>
  rounds.map((mark, i) => ({ column: Math.floor(i / rows), row: i % rows, mark }));

export function bigRoad(rounds: Round[]): Cell<Ring>[] {
  const rings: Ring[] = [];
  for (const round of rounds) {
    const last = rings.at(-1);
    if (round.winner === "T" && last) last.ties++;
    else if (round.winner === "T") rings.push({ winner: "T", ties: 1 });
    else if (last?.winner === "T") Object.assign(last, round);
    else rings.push({ ...round, ties: 0 });
  }
  return layOut(rings, (ring) => ring.winner);
}

export function derivedRoad(rounds: Round[], road: Derived): Cell<Colour>[] {
  const lengths = streaksOf(rounds).map((streak) => streak.length);
  const marks = lengths.flatMap((length, streak) =>
    Array.from({ length }, (_, i) => colourOf(lengths, streak, i + 1, looksBack[road])),
  );
  return layOut(
    marks.filter((mark) => mark !== undefined),
    (mark) => mark,
  );
}

/** Returns a derived road's next mark if that side wins next, or nothing if the road would not have started. */
export function askRoad(rounds: Round[], winner: "P" | "B", road: Derived): Colour | undefined {
  return derivedRoad([...rounds, { winner }], road).at(-1)?.mark;
}

/** A run of wins by one side. */
export interface Streak {
  side: "P" | "B";
  length: number;
}

/** Returns the streaks, oldest first. A tie does not end one. */
export function streaksOf(rounds: Round[]): Streak[] {
  const winners = rounds.map((round) => round.winner).filter((winner) => winner !== "T");
  return (winners.join("").match(/P+|B+/g) ?? []).map((run) => ({
    side: run.startsWith("P") ? "P" : "B",
    length: run.length,
  }));
}

export const longestStreak = (rounds: Round[], side: Streak["side"]): number =>
  Math.max(0, ...streaksOf(rounds).map((streak) => (streak.side === side ? streak.length : 0)));

/** Returns the mark for the win that makes a streak (counted from 0) `depth` wins long. */
function colourOf(lengths: number[], streak: number, depth: number, back: number): Colour | undefined {
  if (depth === 1 && streak > back) return lengths[streak - 1] === lengths[streak - 1 - back] ? "r" : "b";
  if (depth > 1 && streak >= back) return lengths[streak - back] === depth - 1 ? "b" : "r";
  return undefined;
}

/** Runs each streak down a column. At the bottom or at a taken cell it turns right, and then keeps going right. */
function layOut<Mark>(marks: Mark[], kindOf: (mark: Mark) => string): Cell<Mark>[] {
  const taken = new Set<number>();
  const isTaken = (column: number, row: number): boolean => taken.has(column * rows + row);
  let startColumn = 0;
  let column = 0;
  let row = 0;
  let turned = false;
  let kind = "";
  return marks.map((mark) => {
    if (kindOf(mark) !== kind) {
      while (isTaken(startColumn, 0)) startColumn++;
      column = startColumn;
      row = 0;
      turned = false;
      kind = kindOf(mark);
    } else if (turned || row === rows - 1 || isTaken(column, row + 1)) {
      column++;
      turned = true;
    } else {
      row++;
    }
    taken.add(column * rows + row);
    return { column, row, mark };
  });
}
