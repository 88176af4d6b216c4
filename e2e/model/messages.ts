// Builds the messages of a table's subscription, with only the fields that the model reads.

import { reduce, withSent, withSnapshot } from "../../web/model/table.ts";

export const table = (fields = {}) => ({
  id: "t",
  round: "t.1",
  phase: "betting",
  seq: 10,
  now: "2026-01-01T12:00:00Z",
  floor: {},
  view: { cards: [], roads: ["B9"] },
  you: { bets: {} },
  ...fields,
});

export const update = (seq, round, phase, more = {}) => ({
  type: "update",
  update: { seq, after: seq - 1, round, phase, floor: {}, changes: {}, ...more },
});

export const standing = (seq, you, round = "t.1", phase = "betting") => ({
  type: "standing",
  standing: { seq, round, phase, you },
});

export const accepted = (id, seq, bets) => ({
  type: "answer",
  answer: { id, standing: standing(seq, { bets }).standing },
});

export const refused = (id) => ({ type: "answer", answer: { id, problem: { code: "betting_closed" } } });

export const settled = (stake, returned, bet = "banker") => ({ bet, stake, returned });

/** A step that taps a chip of 10.00 onto Banker. */
export const tap = (id) => (model) => withSent(model, id, { type: "bet" }, new Map([["banker", 10_00]]));

/** Returns the model after some steps, each of which is a message or a function of the model. */
export const play = (...steps) =>
  steps.reduce(
    (model, step) => (typeof step === "function" ? step(model) : reduce(model, step)),
    withSnapshot(undefined, table()),
  );
