// The twin of the Go package baccarat/roads. Drawing here saves sending four shoes' grids to every player after every
// round, and both are tested against the same recorded roads.

export const rows = 6;

export type Side = "P" | "B" | "T";
/** Red says that the shoe repeats itself, and blue that it does not. */
export type Colour = "r" | "b";

export interface Round {
  winner: Side;
  total?: number;
  playerPair?: boolean;
  bankerPair?: boolean;
  natural?: boolean;
}

/** A win and the ties that go on it. Its winner is T only while a shoe has had nothing but ties. */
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

/** Reads a round as the API writes it, such as B9pn. */
export const roundOf = (mark: string): Round => ({
  winner: mark.charAt(0) as Side,
  total: Number(mark.charAt(1)),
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
  const lengths = streaks(rounds);
  const marks = lengths.flatMap((length, streak) =>
    Array.from({ length }, (_, i) => colourOf(lengths, streak, i + 1, looksBack[road])),
  );
  return layOut(
    marks.filter((mark) => mark !== undefined),
    (mark) => mark,
  );
}

/** Returns a derived road's next mark if that side wins next, or nothing if the road would not have started. */
export function ask(rounds: Round[], winner: "P" | "B", road: Derived): Colour | undefined {
  return derivedRoad([...rounds, { winner }], road).at(-1)?.mark;
}

function streaks(rounds: Round[]): number[] {
  const winners = rounds.map((round) => round.winner).filter((winner) => winner !== "T");
  return (winners.join("").match(/P+|B+/g) ?? []).map((streak) => streak.length);
}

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
  let [top, column, row, turned, kind] = [0, 0, 0, false, ""];
  return marks.map((mark) => {
    if (kindOf(mark) !== kind) {
      while (isTaken(top, 0)) top++;
      [column, row, turned, kind] = [top, 0, false, kindOf(mark)];
    } else if (turned || row === rows - 1 || isTaken(column, row + 1)) {
      [column, turned] = [column + 1, true];
    } else {
      row++;
    }
    taken.add(column * rows + row);
    return { column, row, mark };
  });
}
