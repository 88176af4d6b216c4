import "./extras.css";
import { backs, playingCard, smallCard } from "../../kit/card.ts";
import { stack } from "../../kit/chip.ts";
import { div, html, span } from "../../kit/dom.ts";
import { describeRoad } from "../../kit/roads/board.ts";
import { counts } from "../../kit/roads/legend.ts";
import { ring } from "../../kit/roads/marks.ts";
import { Road } from "../../kit/roads/road.ts";
import { halfBent } from "../../kit/squeeze.ts";
import { words } from "../../locales/words.ts";
import { bigRoad, roundOf } from "../../model/roads.ts";
import type { Listing, LiveGlance, LiveRecord, PlayedRound, PuntoHand } from "../../wire.ts";
import type { Game, Proof } from "../game.ts";
import { resultOf } from "./calls.ts";
import { type Side, sides } from "./coup.ts";
import { fairness, help, limits } from "./help.ts";
import { text } from "./locales/text.ts";
import { checkShoe, shownIn } from "./proof.ts";
import { BaccaratScreen } from "./screen.ts";
import { betName, live } from "./table.ts";

const glanceOf = (listing: Listing): LiveGlance => listing.glance as LiveGlance;
const recordOf = (round: PlayedRound): LiveRecord => round.record as LiveRecord;
const hasCommission = (listing: Listing): boolean => glanceOf(listing).banker_pays === "commission";

function title(listing: Listing): string {
  const { procedure } = glanceOf(listing);
  if (procedure !== "standard") return text().procedures[procedure];
  if (!listing.automatic) return text().studioTitle;
  return hasCommission(listing) ? text().title : text().noCommissionTitle;
}

function emblem(listing: Listing): Element {
  const [cards, chips] = hasCommission(listing) ? [["KS", "9H"], 175_00] : [["QD", "6C"], 45_00];
  const { procedure } = glanceOf(listing);
  if (procedure === "six-scanner") return div("six-emblem", ...backs(4), ...["9D", "KC"].map(playingCard));
  if (procedure === "squeeze") return div("baccarat-emblem", playingCard("JC"), halfBent("8H"), stack(250_00));
  return div("baccarat-emblem", ...(listing.automatic ? cards : ["AD", "8S"]).map(playingCard), stack(chips));
}

function glance(listing: Listing): Element {
  const rounds = glanceOf(listing).roads.map(roundOf);
  const { names, sides: sideNames } = words().roads;
  const road = new Road();
  road.draw(
    bigRoad(rounds),
    ring,
    describeRoad(
      names.big,
      rounds.map((round) => sideNames[round.winner]),
    ),
  );
  return div("baccarat-glance road-paper", road.element, div("road-counts", ...counts(rounds, false)));
}

/** Both hands of a past round, in small. */
export const pastHands = (played: Record<Side, PuntoHand>): HTMLElement[] =>
  sides.map((side) =>
    div(
      "",
      span("", `${betName(side)} `, html("b", {}, String(played[side].total))),
      div("row", ...played[side].cards.map(smallCard)),
    ),
  );

function record(round: PlayedRound): Element {
  const played = recordOf(round);
  const place = html("p", {}, text().shoeAndRound(played.shoe, played.round_in_shoe));
  return div("baccarat-record", ...(played.cards.length ? pastHands(played) : []), place);
}

export const proof: Proof = {
  promised: (table) => live(table).view.shoe,
  explain: (table) => [fairness(live(table))],
  shownIn,
  check: checkShoe,
  agree: (cards) => text().cardsAgree(cards),
  notYet: () => text().notDisclosed,
};

export const baccarat: Game = {
  title,
  emblem,
  glance,
  phaseName: (phase) => (text().phases as Record<string, string>)[phase] ?? phase,
  betName,
  screen: (table, place) => new BaccaratScreen(live(table).rules, place),
  limits: (table) => limits(live(table).rules),
  help: (table) => help(live(table)),
  outcome: (round) => resultOf(recordOf(round).winner, recordOf(round)),
  record,
  proof,
};
