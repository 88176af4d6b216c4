import { expect, test } from "@playwright/test";
import { ShownBalance } from "../../web/model/balance.ts";
import { Presenter } from "../../web/model/presenter.ts";
import { table, tap, update } from "./messages.ts";

/** Returns a presenter whose animations last until `finish` is called, and the list of what it has done. */
function start() {
  const log = [];
  let finishAnimation = () => undefined;
  const view = {
    play: (_, to) => {
      log.push(`play ${to.table.seq}`);
      return new Promise((resolve) => {
        finishAnimation = resolve;
      });
    },
    render: ({ table, unanswered }, _, isQuiet) =>
      log.push(`draw ${table.seq}${"*".repeat(unanswered.length)}${isQuiet ? " quietly" : ""}`),
  };
  const presenter = new Presenter(view, () => false);
  const push = (message) => presenter.push(message, () => undefined);
  push({ type: "table", table: table() });
  const finish = () => {
    finishAnimation();
    return new Promise(setImmediate);
  };
  return { presenter, log, push, finish };
}

test("messages wait for an animation, and a chip does not", async () => {
  const { presenter, log, push, finish } = start();
  push(update(11, "t.1", "betting"));
  presenter.push({ type: "players", players: 2 }, () => log.push("shown"));
  presenter.change(tap("a"));
  await finish();
  expect(log).toEqual(["draw 10 quietly", "play 11", "draw 10*", "draw 11*", "draw 11*", "shown"]);
});

test("a page that is behind skips to the round that takes bets", async () => {
  const { log, push, finish } = start();
  for (const message of [update(11, "t.1", "dealing"), update(12, "t.1", "paid"), update(13, "t.2", "betting")])
    push(message);
  await finish();
  expect(log.slice(1)).toEqual(["play 11", "draw 11 quietly", "draw 12 quietly", "play 13"]);
});

/** Returns a balance of 100.00 whose timers run only when `wait` is called. */
function balanceOnManualTime() {
  const timers = [];
  const balance = new ShownBalance({ amount: "100.00", version: 1 }, (action) => timers.push(action));
  const shown = [];
  balance.amount.watch((amount) => shown.push(amount / 100));
  const wait = () => {
    for (const action of timers.splice(0)) action();
  };
  return { balance, shown, wait };
}

test("a balance hides one table's win, and follows a bet at another", () => {
  const { balance, shown, wait } = balanceOnManualTime();
  const showWin = balance.hold({ amount: "120.00", version: 2 });
  balance.take({ amount: "110.00", version: 3 });
  balance.take({ amount: "120.00", version: 2 });
  wait();
  showWin();
  expect(shown).toEqual([100, 90, 110]);
});

test("it hides the win also if the bet's news overtakes it", () => {
  const { balance, shown, wait } = balanceOnManualTime();
  balance.take({ amount: "110.00", version: 3 });
  const showWin = balance.hold({ amount: "120.00", version: 2 });
  wait();
  showWin();
  expect(shown).toEqual([100, 90, 110]);
});

test("a gap in the versions only delays a balance, and a hidden win that is staked shows no debt", () => {
  const { balance, shown, wait } = balanceOnManualTime();
  balance.take({ amount: "5.00", version: 7 });
  wait();
  const showWin = balance.hold({ amount: "505.00", version: 8 });
  balance.take({ amount: "405.00", version: 9 });
  showWin();
  expect(shown).toEqual([100, 5, 0, 405]);
});
