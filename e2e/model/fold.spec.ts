import { expect, test } from "@playwright/test";
import { fold, gripAt, pulled } from "../../web/model/fold.ts";

test("a touch grips the nearest corner or side", () => {
  const touches = [
    [95, 130],
    [4, 70],
    [50, 120],
    [-5, -5],
  ];
  expect(touches.map(gripAt)).toEqual([
    [100, 140],
    [0, 70],
    [50, 140],
    [0, 0],
  ]);
});

test("a grip moves only inwards, and a side only straight across", () => {
  expect(pulled([0, 70], [30, 25])).toEqual([30, 70]);
  expect(pulled([100, 140], [10, -20])).toEqual([100, 120]);
});

test("a fold lifts the part behind its line, and lays the grip where it was dragged", () => {
  expect(fold([0, 70], [50, 70]).share).toBeCloseTo(0.25);
  const { share, reflection } = fold([100, 140], [60, 100]);
  const [a, b, c, d, e, f] = reflection;
  expect(share).toBeCloseTo((40 * 40) / 2 / (100 * 140));
  expect([a * 100 + c * 140 + e, b * 100 + d * 140 + f].map(Math.round)).toEqual([60, 100]);
});
