import "./extras.css";
import { playingCard, smallCard } from "../../kit/card.ts";
import { div, html } from "../../kit/dom.ts";
import { JackpotWinners, levelName, levels, suitOf } from "../../kit/jackpot.ts";
import { words } from "../../locales/words.ts";
import type { PlayedRound, SoloRecord } from "../../wire.ts";
import { pastBetName, pastHands, proof as shoesProof } from "../baccarat/baccarat.ts";
import { resultOf } from "../baccarat/calls.ts";
import { limits } from "../baccarat/help.ts";
import { text as baccaratText } from "../baccarat/locales/text.ts";
import { explainRefusal, nameAt } from "../baccarat/table.ts";
import type { Game } from "../game.ts";
import { fairness } from "./fairness.ts";
import { help } from "./help.ts";
import { text } from "./locales/text.ts";
import { SoloScreen } from "./screen.ts";
import { asSoloTable } from "./table.ts";

function outcome(round: PlayedRound): string {
  const { player, banker, winner, bonus } = round.record as SoloRecord;
  if (bonus?.level) return text().levelWon(levelName(bonus.level));
  return player && banker ? resultOf(winner, { player, banker }) : "";
}

function record(round: PlayedRound): Element {
  const { player, banker, bonus, shoe, round_in_shoe } = round.record as SoloRecord;
  return div(
    "baccarat-record",
    ...(player && banker ? pastHands({ player, banker }) : []),
    bonus && div("row past-picks", ...bonus.picks.map(({ suit }) => smallCard(`A${suitOf(suit)}`))),
    html("p", {}, baccaratText().shoeAndRound(shoe, round_in_shoe)),
  );
}

export const solo: Game = {
  name: () => text().title,
  title: () => text().title,
  emblem: () => div("solo-emblem", ...levels.map((level) => playingCard(`A${suitOf(level)}`))),
  lobbySummary: (listing, jackpot) =>
    listing.for_jackpot
      ? div("solo-glance", html("h3", {}, words().jackpot.winners), new JackpotWinners(jackpot, 2))
      : div("solo-glance", html("h3", {}, words().jackpot.title), words().jackpot.isOff),
  phaseName: () => text().ownPace,
  betName: (bet, table) => nameAt(asSoloTable(table).rules, bet),
  pastBetName: (bet, round) => (bet === "jackpot" ? words().jackpot.title : pastBetName(bet, round)),
  moveName: (type) => (text().moves as Record<string, string>)[type],
  explain: (problem) => explainRefusal(problem, text().refusals),
  screen: (table, host) => new SoloScreen(asSoloTable(table).rules, host),
  limits: (table) => limits(asSoloTable(table).rules),
  help: (table) => help(asSoloTable(table).rules),
  outcome,
  record,
  proof: {
    ...shoesProof,
    currentCommitment: (table) => asSoloTable(table).view.shoe,
    isPrivate: true,
    positionOf: (played) => (played as SoloRecord).round_in_shoe,
    explain: (table, host) => fairness(asSoloTable(table).view.shoe, host),
    notDisclosedText: () => text().notDisclosed,
  },
};
