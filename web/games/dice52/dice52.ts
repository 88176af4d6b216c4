import "./extras.css";
import { div, html, span } from "../../kit/dom.ts";
import { cents, money } from "../../locales/format.ts";
import type { DiceGlance, DiceRecord, Listing, PlayedRound } from "../../wire.ts";
import type { Game } from "../game.ts";
import { explainRefusal } from "./calls.ts";
import { cube, pair } from "./die.ts";
import { fairness, help, limits } from "./help.ts";
import { text } from "./locales/text.ts";
import { asDiceModel, isInPlay } from "./model.ts";
import { latestThrows } from "./pit.ts";
import { checkSeries, shownIn } from "./proof.ts";
import { DiceScreen } from "./screen.ts";
import { asDiceTable, betName, lastField, seatNumbers, totalOf } from "./table.ts";

const recordOf = (round: PlayedRound): DiceRecord => round.record as DiceRecord;

function lobbySummary(listing: Listing): Element {
  const { field, pool, seated, latest } = listing.glance as DiceGlance;
  const fields = Array.from({ length: lastField }, (_, i) => html("span", { "data-passed": i < field }));
  const fact = (name: string, value: string): HTMLElement => span("", `${name} `, html("b", {}, value));
  return div(
    "dice-glance",
    div(
      "dice-glance-facts",
      fact(text().bets.bonus, money(cents(pool))),
      fact(text().seats, `${seated}/${seatNumbers.length}`),
    ),
    html("div", { class: "dice-glance-track", role: "img", "aria-label": text().atField(field) }, ...fields),
    latestThrows(latest),
  );
}

function record(round: PlayedRound): Element {
  const played = recordOf(round);
  return div(
    "dice-record",
    played.dice.length > 0 && pair(played.dice),
    html("p", {}, text().seriesAndThrow(played.series, played.throw)),
  );
}

function outcome(round: PlayedRound): string {
  const thrown = recordOf(round).dice;
  return thrown.length ? `${thrown.join(" + ")} = ${totalOf(thrown)}` : text().phases.empty;
}

export const dice52: Game = {
  name: () => "Dice52",
  title: () => "Dice52",
  emblem: () => div("dice-emblem", cube(5), cube(2)),
  lobbySummary,
  phaseName: (phase) => (text().phases as Record<string, string>)[phase] ?? phase,
  betName,
  pastBetName: betName,
  moveName: (type) => (text().moves as Record<string, string>)[type],
  explain: explainRefusal,
  hasMoreInPlay: (model) => isInPlay(asDiceModel(model)),
  screen: (table, host, picture) => new DiceScreen(asDiceTable(table), host, picture),
  limits: (table) => limits(asDiceTable(table).rules),
  help: (table) => help(asDiceTable(table)),
  outcome,
  record,
  proof: {
    currentCommitment: (table) => asDiceTable(table).view.series,
    positionOf: (played) => (played as DiceRecord).throw,
    explain: (table) => [fairness(asDiceTable(table))],
    shownIn,
    check: checkSeries,
    agreementText: (throws) => text().throwsAgree(throws),
    notDisclosedText: () => text().notDisclosed,
  },
};
