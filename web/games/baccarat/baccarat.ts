import "./extras.css";
import { cardBacks, playingCard, smallCard } from "../../kit/card.ts";
import { chipStack, chipsFor } from "../../kit/chip.ts";
import { type Child, div, html, span } from "../../kit/dom.ts";
import { drawBigRoad } from "../../kit/roads/board.ts";
import { Road } from "../../kit/roads/road.ts";
import { counts } from "../../kit/roads/statistics.ts";
import { halfBent } from "../../kit/squeeze.ts";
import { cents, scaled } from "../../locales/format.ts";
import { parseRound } from "../../model/roads.ts";
import type { Listing, LiveGlance, LiveRecord, PlayedRound, PuntoHand } from "../../wire.ts";
import type { Game, Proof } from "../game.ts";
import { resultOf } from "./calls.ts";
import { CompactScreen } from "./compact.ts";
import { type Side, sides } from "./coup.ts";
import { fairness, help, limits } from "./help.ts";
import { text } from "./locales/text.ts";
import { checkShoe, shownIn } from "./proof.ts";
import { BaccaratScreen } from "./screen.ts";
import { asLiveTable, betName, explainRefusal, lookUp, nameAt } from "./table.ts";

const summaryOf = (listing: Listing): LiveGlance => listing.glance as LiveGlance;
const recordOf = (round: PlayedRound): LiveRecord => round.record as LiveRecord;
const hasCommission = (listing: Listing): boolean => summaryOf(listing).banker_pays === "commission";

/** A table with less time for bets is called a speed table. */
const usualBettingSeconds = 15;

/** Returns the name that a bet had when the round was played. Live and solo records both keep those names. */
export const pastBetName = (bet: string, round: PlayedRound): string =>
  betName(bet, lookUp(recordOf(round).bet_names, bet));

/** Returns the two cards on a lobby tile. Each kind of table has its own, so that tiles are easy to tell apart. */
function emblemCards(listing: Listing): string[] {
  const { has_new_side_bets, betting_seconds } = summaryOf(listing);
  if (!listing.automatic) return ["AD", "8S"];
  if (has_new_side_bets) return ["7S", "7H"];
  if (!hasCommission(listing)) return ["QD", "6C"];
  return betting_seconds < usualBettingSeconds ? ["JH", "8C"] : ["KS", "9H"];
}

function title(listing: Listing): string {
  const { procedure, has_new_side_bets, betting_seconds } = summaryOf(listing);
  if (procedure !== "standard") return text().procedures[procedure];
  if (!listing.automatic) return text().studioTitle;
  if (has_new_side_bets) return text().sideBetsTitle;
  if (!hasCommission(listing)) return text().noCommissionTitle;
  return betting_seconds < usualBettingSeconds ? text().speedTitle : text().title;
}

function emblem(listing: Listing): Element {
  const chips = scaled(hasCommission(listing) ? 175_00 : 45_00);
  const { procedure } = summaryOf(listing);
  if (procedure === "six-scanner") return div("six-emblem", ...cardBacks(4), ...["9D", "KC"].map(playingCard));
  if (procedure === "squeeze") {
    return div("baccarat-emblem", playingCard("JC"), halfBent("8H"), chipStack(scaled(250_00)));
  }
  return div("baccarat-emblem", ...emblemCards(listing).map(playingCard), chipStack(chips));
}

function lobbySummary(listing: Listing): Element {
  const rounds = summaryOf(listing).roads.map(parseRound);
  const road = new Road();
  drawBigRoad(road, rounds);
  return div("baccarat-glance road-paper", road.element, div("road-counts", ...counts(rounds)));
}

/** Draws both hands of a past round with small cards. */
export const pastHands = (played: Record<Side, PuntoHand>): HTMLElement[] =>
  sides.map((side) =>
    div(
      "",
      span("", `${betName(side)} `, html("b", {}, String(played[side].total))),
      div("row", ...played[side].cards.map(smallCard)),
    ),
  );

/** Says who entered the cards of a round that a person dealt. */
function entryNote({ cards, commitment, reader }: LiveRecord): Child {
  if (commitment || cards.length === 0) return undefined;
  const typed = cards.filter(({ read }) => !read).map(({ card }) => smallCard(card));
  if (reader && typed.length > 0) return div("entry-note", text().entry.typed, ...typed);
  return div("entry-note", reader ? text().entry.allRead : text().entry.allTyped);
}

function record(round: PlayedRound): Element {
  const played = recordOf(round);
  const place = html("p", {}, text().shoeAndRound(played.shoe, played.round_in_shoe));
  return div("baccarat-record", ...(played.cards.length ? pastHands(played) : []), place, entryNote(played));
}

export const proof: Proof = {
  currentCommitment: (table) => asLiveTable(table).view.shoe,
  explain: (table) => [fairness(asLiveTable(table))],
  shownIn,
  check: checkShoe,
  agreementText: (cards) => text().cardsAgree(cards),
  notDisclosedText: () => text().notDisclosed,
};

export const baccarat: Game = {
  name: () => text().title,
  title,
  emblem,
  lobbySummary,
  roads: (listing) => summaryOf(listing).roads,
  phaseName: (phase) => (text().phases as Record<string, string>)[phase] ?? phase,
  betName: (bet, table) => nameAt(asLiveTable(table).rules, bet),
  pastBetName,
  explain: explainRefusal,
  screen: (table, host, picture) => new BaccaratScreen(asLiveTable(table).rules, host, picture),
  compact: {
    chips: (listing) => chipsFor(cents(listing.min_bet), cents(listing.max_bet)),
    screen: (table, host, rack) => new CompactScreen(asLiveTable(table).rules, host, rack),
  },
  limits: (table) => limits(asLiveTable(table).rules),
  help: (table) => help(asLiveTable(table)),
  outcome: (round) => resultOf(recordOf(round).winner, recordOf(round)),
  record,
  proof,
};
