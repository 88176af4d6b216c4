import { expect, test } from "@playwright/test";
import { bookmarkOf, missedSince } from "../../web/model/missed.ts";
import { play, settled, standing, table, update } from "./messages.ts";

const at = (minute) => `2026-01-01T12:${String(minute).padStart(2, "0")}:00Z`;

function line(round, minute, bets, more = {}) {
  const total = (key) => bets.reduce((sum, bet) => sum + Number(bet[key]), 0).toFixed(2);
  return {
    table: "t",
    round,
    ended_at: at(minute),
    bets,
    staked: total("stake"),
    returned: total("returned"),
    ...more,
  };
}

const win = settled("10.00", "20.00");
const loss = settled("35.00", "0.00");
const staked = standing(11, { bets: { banker: "10.00" } });
const sawWin = standing(12, { bets: {}, settled: [win] });

/** The link is lost at minute 5, and is back at minute 10. */
function netAfter(steps, history, snapshot = { round: "t.9" }) {
  const mark = bookmarkOf(play(...steps), Date.parse(at(5)));
  return missedSince(mark, table({ now: at(10), ...snapshot }), history)?.net;
}

for (const [name, steps, history, expected, snapshot] of [
  ["all missed rounds count", [staked], [line("t.3", 7, [loss]), line("t.1", 6, [win])], -25_00],
  ["a round that was seen does not", [sawWin], [line("t.1", 4, [win])], undefined],
  ["nor does its step up a ladder", [sawWin], [line("t.1", 4, [win, settled("0.00", "0.00")])], undefined],
  ["nor does the part of a round that was seen", [sawWin], [line("t.1", 6, [win, loss])], -35_00],
  [
    "a settlement that was lost just before the link counts",
    [staked, update(12, "t.1", "paid")],
    [line("t.1", 4, [win])],
    10_00,
  ],
  [
    "a shoe's last round counts, though the round is the same",
    [staked],
    [line("t.1", 6, [win])],
    10_00,
    { phase: "shuffling" },
  ],
  ["another table's rounds do not", [staked], [line("u.2", 6, [win], { table: "u" })], undefined],
  ["nor does a round that ended after the return", [staked], [line("t.9", 11, [win])], undefined],
  ["nor one that ended before the player came", [staked], [line("t.1", 0, [win])], undefined],
  [
    "a correction counts if it came meanwhile",
    [sawWin],
    [line("t.1", 6, [loss], { correction: {} }), line("t.1", 4, [win])],
    -35_00,
  ],
  ["bets that an unfinished round has decided count", [staked], [], 10_00, { round: "t.2", you: { settled: [win] } }],
  [
    "and only once if it has finished",
    [staked],
    [line("t.2", 9, [win])],
    10_00,
    { round: "t.2", you: { settled: [win] } },
  ],
]) {
  test(`while away: ${name}`, () => expect(netAfter(steps, history, snapshot)).toBe(expected));
}
