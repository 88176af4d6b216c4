import "./statistics.css";
import { percent } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { longestStreak, type Round, type Side } from "../../model/roads.ts";
import { type Child, html, screenReaderText, setChildren, span } from "../dom.ts";
import { icon } from "../icons.ts";
import { extras, sides } from "./legend.ts";
import { bead, sample } from "./marks.ts";

const figure = (className: string, name: string, sign: Child, ...value: Child[]): HTMLElement =>
  html("span", { class: className, title: name }, sign, screenReaderText(`${name}: `), ...value);

const roundCount = (rounds: Round[]): HTMLElement =>
  figure("road-count", words().roads.rounds, html("span", { "aria-hidden": "true" }, "#"), String(rounds.length));

function sideCount(rounds: Round[], winner: Side, withShare: boolean): HTMLElement {
  const wins = rounds.filter((round) => round.winner === winner).length;
  const share = withShare && rounds.length > 0 && html("small", {}, ` ${percent(wins / rounds.length, 0)}`);
  return figure("road-count", words().roads.sides[winner], sample(bead({ winner })), String(wins), share);
}

function streak(rounds: Round[], side: "P" | "B"): HTMLElement {
  const name = words().roads.longestStreak[side];
  return figure(`road-streak side-${side}`, name, icon("streak"), String(longestStreak(rounds, side)));
}

/** The number of rounds, and each side's wins. */
export const counts = (rounds: Round[]): HTMLElement[] => [
  roundCount(rounds),
  ...sides.map((winner) => sideCount(rounds, winner, false)),
];

/**
 * A shoe's counts, percentages and longest streaks. A narrow board has no room for the pairs and naturals as well, and
 * shows them in place of the wins after a tap.
 */
export class Statistics {
  readonly #results = span("road-results");
  readonly #streaks = span("road-streaks");
  readonly #extras = span("road-extras");
  readonly element = html(
    "button",
    { type: "button", class: "road-statistics", onclick: () => this.element.classList.toggle("flipped") },
    this.#results,
    this.#extras,
    this.#streaks,
    icon("switch"),
  );

  show(rounds: Round[]): void {
    const wins = sides.map((winner) => sideCount(rounds, winner, true));
    setChildren(this.#results, ...wins);
    setChildren(this.#streaks, streak(rounds, "P"), streak(rounds, "B"));
    const marked = extras().map(({ name, key, mark }) =>
      figure("road-count", name, mark, String(rounds.filter((round) => round[key]).length)),
    );
    setChildren(this.#extras, roundCount(rounds), ...marked);
  }
}
