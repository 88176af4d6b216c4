import { expect, test } from "@playwright/test";
import { chipsOf } from "../../web/model/chips.ts";
import { reduceLobby } from "../../web/model/lobby.ts";
import { parseStakes } from "../../web/model/stakes.ts";
import { newlySettled, reduce, takesBets } from "../../web/model/table.ts";
import { winMeter } from "../../web/model/win.ts";
import { accepted, play, refused, settled, standing, table, tap, update } from "./messages.ts";

/** Returns what lies on Banker, as [accepted, unanswered] in whole euros. */
function onBanker(model) {
  const chips = chipsOf(model, parseStakes(model.own.you.bets));
  return [chips.accepted, chips.unanswered].map((stakes) => (stakes.get("banker") ?? 0) / 100);
}

const ten = { banker: "10.00" };
const twenty = { banker: "20.00" };
const snapshot = (fields) => ({ type: "table", table: table(fields) });

test("an update replaces only the fields that it names", () => {
  const model = play(
    update(11, "t.1", "betting", { closes_at: "soon" }),
    update(12, "t.1", "dealing", { changes: { cards: ["AS"] } }),
  );
  expect(model.table).toMatchObject({ phase: "dealing", closes_at: undefined, view: { cards: ["AS"], roads: ["B9"] } });
});

for (const [name, steps, expected] of [
  ["a chip is unanswered until its answer", [tap("a")], [0, 10]],
  ["an answer accepts it", [tap("a"), accepted("a", 11, ten)], [10, 0]],
  ["a refusal takes it off", [tap("a"), refused("a")], [0, 0]],
  ["news ahead of the answer does not draw it twice", [tap("a"), standing(11, { bets: ten })], [0, 10]],
  [
    "each answer accepts one of two chips",
    [tap("a"), tap("b"), standing(11, { bets: ten }), accepted("a", 11, ten)],
    [10, 10],
  ],
  ["another tab's bet shows once the answer is in", [tap("a"), standing(11, { bets: twenty }), refused("a")], [20, 0]],
  ["an older state does not replace a newer", [standing(12, { bets: twenty }), standing(11, { bets: ten })], [20, 0]],
  [
    "a snapshot that may have the chip does not draw it twice",
    [tap("a"), snapshot({ seq: 11, you: { bets: ten } })],
    [0, 10],
  ],
  [
    "nor does the answer to a resent command, which may have the next one",
    [tap("a"), tap("b"), snapshot({ seq: 12, you: { bets: twenty } }), accepted("a", 12, twenty)],
    [0, 10],
  ],
  [
    "the last of those answers settles it",
    [
      tap("a"),
      tap("b"),
      snapshot({ seq: 12, you: { bets: twenty } }),
      accepted("a", 12, twenty),
      accepted("b", 12, twenty),
    ],
    [20, 0],
  ],
  ["the close takes a chip off that the server never had", [tap("a"), update(11, "t.1", "dealing")], [0, 0]],
  ["and keeps one that it had", [tap("a"), standing(11, { bets: ten }), update(12, "t.1", "dealing")], [10, 0]],
  ["a chip does not move to the next round", [tap("a"), snapshot({ round: "t.2", seq: 20 })], [0, 0]],
  ["a tap after the time is up draws nothing", [(model) => ({ ...model, timedOutRound: "t.1" }), tap("a")], [0, 0]],
  [
    "a snapshot with lower numbers counts, as after a restore",
    [standing(15, { bets: twenty }), snapshot({ seq: 3 })],
    [0, 0],
  ],
]) {
  test(name, () => expect(onBanker(play(...steps))).toEqual(expected));
}

test("a time-out closes only its own round", () => {
  const timedOut = { ...play(), timedOutRound: "t.1" };
  expect([play(), timedOut, reduce(timedOut, update(11, "t.2", "betting"))].map(takesBets)).toEqual([
    true,
    false,
    true,
  ]);
});

const paid = (...bets) => [update(11, "t.1", "paid"), standing(11, { bets: ten, settled: bets }, "t.1", "paid")];
const won = paid(settled("10.00", "19.50"));
const corrected = { floor: { corrected: { round: "t.1", at: "later" } } };

for (const [name, steps, expected] of [
  ["a win", won, 19_50],
  ["a round that lost in all", paid(settled("10.00", "19.50"), settled("10.00", "0.00", "tie")), 0],
  ["a stake that came back", paid(settled("10.00", "10.00")), 0],
  ["the next round's betting", [...won, update(12, "t.2", "betting")], 19_50],
  ["a new bet", [...won, update(12, "t.2", "betting"), standing(13, { bets: ten, can_undo: true }, "t.2")], 0],
  ["the next round's close", [...won, update(12, "t.2", "dealing")], 0],
  ["two rounds later", [...won, update(12, "t.3", "betting")], 0],
  ["a correction of that win", [...won, update(12, "t.2", "betting", corrected)], 0],
]) {
  test(`the Win meter after ${name}`, () => expect(winMeter(play(...steps))).toBe(expected));
}

test("a bet is newly settled once, however often its round is sent", () => {
  const collected = settled("10.00", "50.00", "seven");
  const lost = settled("5.00", "0.00");
  const atClose = play(standing(11, { settled: [collected] }));
  const atThrow = reduce(atClose, standing(12, { settled: [collected, lost] }));
  const again = reduce(atThrow, snapshot({ seq: 12, you: { settled: [collected, lost] } }));
  expect([newlySettled(play(), atClose), newlySettled(atClose, atThrow), newlySettled(atThrow, again)]).toEqual([
    [collected],
    [lost],
    [],
  ]);
});

test("the winners go with their round, and with its correction", () => {
  const withWinners = update(11, "t.1", "paid", { winners: { round: "t.1" } });
  const after = [update(12, "t.1", "paid"), update(12, "t.2", "betting"), update(12, "t.1", "paid", corrected)];
  expect(after.map((next) => Boolean(play(withWinners, next).winners))).toEqual([true, false, false]);
});

test("the lobby applies changes field by field, and null removes one", () => {
  const tables = [{ id: "a", phase: "betting", closes_at: "soon", players: 2 }, { id: "b" }];
  const listings = { a: { phase: "dealing", closes_at: null } };
  const model = reduceLobby(reduceLobby({}, { lobby: { tables } }), { listings });
  expect(model.tables).toStrictEqual([{ id: "a", phase: "dealing", players: 2 }, { id: "b" }]);
});
