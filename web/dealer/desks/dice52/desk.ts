import "./desk.css";
import { face, pair } from "../../../games/dice52/die.ts";
import { text as playersText } from "../../../games/dice52/locales/text.ts";
import { latestThrows } from "../../../games/dice52/pit.ts";
import { type DiceTable, dice, totalOf } from "../../../games/dice52/table.ts";
import { div, fill, span } from "../../../kit/dom.ts";
import type { Table } from "../../../wire.ts";
import type { Action, Desk, Step } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { stakesOn } from "../../stakes.ts";
import { forms } from "./forms.ts";
import { text } from "./locales/text.ts";

const inPlay = ({ phase }: Pick<Table, "phase">): boolean =>
  phase === "betting" || phase === "throwing" || phase === "landed";

const nameAt = ({ nickname, tag }: DiceTable["view"]["seats"][number]): string => `${nickname} #${tag}`;

function stepOf({ phase, view }: DiceTable): Step {
  const [said, usual] = [text().steps, staffText().steps];
  const shooter = view.seats
    .filter(({ seat }) => seat === view.shooter)
    .map(nameAt)
    .join();
  const total = totalOf(view.throw.dice);
  const entrants = view.seats.filter(({ playing }) => playing).map(nameAt);
  if (phase === "betting" && !view.series.started)
    return { say: usual.betting, hint: `${playersText().mainGame}: ${entrants.join(", ") || staffText().nobody}` };
  if (phase === "betting") return { say: usual.betting, hint: usual.bettingHint };
  if (phase === "throwing")
    return { say: view.throw.no_rolls ? said.again : said.throw, hint: said.throwHint(shooter), enters: true };
  if (phase === "landed") {
    const say = total === 7 ? playersText().seven : playersText().thrown(total);
    return { say, hint: said.check, go: { name: usual.confirm, order: { type: "confirm" } } };
  }
  const hint = phase === "empty" ? playersText().hints.nobody : view.throw.void_reason;
  const say = view.series.started && !view.series.over ? usual.open : said.newSeries;
  return { say, hint, go: { name: say, order: { type: "open" } } };
}

function actions({ phase }: DiceTable): Action[] {
  const usual = staffText().actions;
  return [
    { name: usual.takeBack, key: "F2", allowed: phase === "landed", order: { type: "take-back" } },
    { name: text().noRoll, key: "F4", allowed: phase === "throwing" || phase === "landed", order: { type: "no-roll" } },
    { name: usual.close, key: "F7", allowed: phase === "betting", order: { type: "close" } },
  ];
}

export function diceDesk(): Desk {
  const board = div("desk dice-desk");
  const faces = [1, 2, 3, 4, 5, 6].map(String);
  const keys = (die: number): Desk["pad"][number] =>
    faces.map((pips) => ({ text: pips, label: face(Number(pips)), name: text().die(die, pips) }));
  const show = ({ view }: DiceTable): unknown =>
    fill(
      board,
      div("desk-dice", view.throw.dice.length > 0 && pair(view.throw.dice)),
      div(
        "desk-facts",
        stakesOn(view.crowd),
        view.series.field > 0 && !view.series.over && span("", playersText().atField(view.series.field)),
        latestThrows(view.latest),
      ),
    );
  return {
    step: (table) => stepOf(dice(table)),
    actions: (table) => actions(dice(table)),
    forms: (table) => forms(dice(table), inPlay(table)),
    board,
    show: (table) => show(dice(table)),
    pad: [keys(1), keys(2)],
    read(entry) {
      const [, ...thrown] = /^([1-6])\D?([1-6])$/.exec(entry) ?? [];
      return thrown.length ? { type: "roll", dice: thrown.map(Number) } : undefined;
    },
    inPlay,
    bettingSeconds(table) {
      const { view, rules } = dice(table);
      return view.series.started ? rules.between_throws_seconds : rules.betting_seconds;
    },
    doubleReadSeconds: () => 0,
    hasSqueezeCamera: () => false,
    refusals: text().refusals,
  };
}
