// The pages lay out the roads themselves, so they are tested against the same recorded roads as the Go library.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { goodRoads } from "../../web/model/good-roads.ts";
import { askRoad, bigRoad, derivedRoad, derivedRoads, longestStreak, rows } from "../../web/model/roads.ts";

const cases = JSON.parse(readFileSync(new URL("../../baccarat/roads/testdata/roads.json", import.meta.url), "utf8"));

const roundsOf = (results) => [...results].map((winner) => ({ winner }));

function asText(cells, letterOf = (mark) => mark) {
  const columns = Math.max(0, ...cells.map((cell) => cell.column + 1));
  const grid = Array.from({ length: rows }, () => Array(columns).fill("."));
  for (const { column, row, mark } of cells) grid[row][column] = letterOf(mark);
  return grid.map((row) => row.join(""));
}

for (const [i, { shows, results, ...recorded }] of cases.entries()) {
  test(`roads ${i + 1}: ${shows}`, () => {
    const rounds = roundsOf(results);
    const asked = (side) => derivedRoads.map((road) => askRoad(rounds, side, road) ?? ".").join("");
    expect({
      big: asText(bigRoad(rounds), (ring) => ring.winner),
      big_eye: asText(derivedRoad(rounds, "bigEye")),
      small: asText(derivedRoad(rounds, "small")),
      cockroach: asText(derivedRoad(rounds, "cockroach")),
      ask: { banker: asked("B"), player: asked("P") },
    }).toEqual(recorded);
  });
}

test("ties go on the latest ring, or on the first", () => {
  const rings = (results) =>
    bigRoad(roundsOf(results))
      .map(({ mark }) => mark.winner + mark.ties)
      .join("");
  expect(["TT", "TTB", "TBTTP", "BPTP"].map(rings)).toEqual(["T2", "B2", "B3P0", "B0P1P0"]);
});

const patternsOf = (results) => goodRoads(roundsOf(results)).map(({ pattern, side }) => `${pattern} ${side}`);
const otherSide = (results) => results.replace(/[PB]/g, (side) => (side === "P" ? "B" : "P"));

test("each good road has a Banker and a Player form, and ties do not break it", () => {
  const cases = {
    longStreak: "BBBB",
    pingPong: "BPBP",
    doublePingPong: "BBPPBBPP",
    oneAndTwo: "BPPBPP",
    alwaysJumps: "BPPBPPB",
    alwaysSticks: "BBPBBPB",
  };
  for (const [pattern, results] of Object.entries(cases)) {
    expect(patternsOf(results)).toEqual([`${pattern} B`]);
    expect(patternsOf(otherSide(results))).toEqual([`${pattern} P`]);
    expect(patternsOf(`PPP${[...results].join("T")}T`)).toContain(`${pattern} B`);
    expect(patternsOf(results.slice(0, -1))).not.toContain(`${pattern} B`);
  }
});

test("a good road ends with its pattern", () => {
  for (const results of ["", "TTTT", "BBBBP", "BBPBP", "BPBPP", "BBPPBBPPP", "BPPBPPP", "BPPBPPBB", "BBPPPBBPBB"]) {
    expect(patternsOf(results), results).toEqual([]);
  }
});

test("the longest streak counts through ties", () => {
  expect(["P", "B"].map((side) => longestStreak(roundsOf("BBTBPPBTT"), side))).toEqual([2, 3]);
});
