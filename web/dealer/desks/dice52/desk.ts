import "./desk.css";
import { face, pair } from "../../../games/dice52/die.ts";
import { text as playersText } from "../../../games/dice52/locales/text.ts";
import { latestThrows } from "../../../games/dice52/pit.ts";
import { asDiceTable, type DiceTable, totalOf } from "../../../games/dice52/table.ts";
import { div, setChildren, span } from "../../../kit/dom.ts";
import type { Table } from "../../../wire.ts";
import type { Action, Desk, Step } from "../../desk.ts";
import { text as staffText } from "../../locales/text.ts";
import { stakesOn } from "../../stakes.ts";
import { forms } from "./forms.ts";
import { text } from "./locales/text.ts";

const inPlay = ({ phase }: Pick<Table, "phase">): boolean =>
  ["betting", "accepting", "throwing", "landed"].includes(phase);

const nameAt = ({ nickname, tag }: DiceTable["view"]["seats"][number]): string => `${nickname} #${tag}`;

function stepOf({ phase, view }: DiceTable): Step {
  const labels = text().steps;
  const usual = staffText().steps;
  const shootersSeat = view.seats.find(({ seat }) => seat === view.shooter);
  const shooter = shootersSeat ? nameAt(shootersSeat) : "";
  const total = totalOf(view.throw.dice);
  const entrants = view.seats.filter(({ playing }) => playing).map(nameAt);
  if (phase === "betting" && !view.series.started) {
    return { prompt: usual.betting, hint: `${playersText().mainGame}: ${entrants.join(", ") || staffText().nobody}` };
  }
  if (phase === "betting") return { prompt: usual.betting, hint: usual.bettingHint };
  if (phase === "accepting") return { prompt: usual.accepting, hint: usual.acceptingHint };
  if (phase === "throwing") {
    return {
      prompt: view.throw.no_rolls ? labels.again : labels.throw,
      hint: labels.throwHint(shooter),
      expectsEntry: true,
    };
  }
  if (phase === "landed") {
    const prompt = total === 7 ? playersText().seven : playersText().thrown(total);
    return { prompt, hint: labels.check, primary: { name: usual.confirm, move: { type: "confirm" } } };
  }
  const hint = phase === "empty" ? playersText().hints.nobody : view.throw.void_reason;
  const prompt = view.series.started && !view.series.over ? usual.open : labels.newSeries;
  return { prompt, hint, primary: { name: prompt, move: { type: "open" } } };
}

function actions({ phase }: DiceTable): Action[] {
  const usual = staffText().actions;
  return [
    { name: usual.takeBack, key: "F2", allowed: phase === "landed", move: { type: "take-back" } },
    { name: text().noRoll, key: "F4", allowed: phase === "throwing" || phase === "landed", move: { type: "no-roll" } },
    { name: usual.close, key: "F7", allowed: phase === "betting", move: { type: "close" } },
  ];
}

export function diceDesk(): Desk {
  const board = div("desk dice-desk");
  const faces = [1, 2, 3, 4, 5, 6].map(String);
  const keys = (die: number): Desk["pad"][number] =>
    faces.map((pips) => ({ text: pips, label: face(Number(pips)), name: text().die(die, pips) }));
  const show = ({ view }: DiceTable): unknown =>
    setChildren(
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
    step: (table) => stepOf(asDiceTable(table)),
    actions: (table) => actions(asDiceTable(table)),
    forms: (table) => forms(asDiceTable(table), inPlay(table)),
    board,
    show: (table) => show(asDiceTable(table)),
    pad: [keys(1), keys(2)],
    read(entry) {
      const [, ...thrown] = /^([1-6])\D?([1-6])$/.exec(entry) ?? [];
      return thrown.length ? { type: "roll", dice: thrown.map(Number) } : undefined;
    },
    inPlay,
    bettingSeconds(table) {
      const { view, rules } = asDiceTable(table);
      return view.series.started ? rules.between_throws_seconds : rules.betting_seconds;
    },
    doubleReadSeconds: () => 0,
    hasSqueezeCamera: () => false,
    refusals: text().refusals,
  };
}
