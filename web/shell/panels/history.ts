import "./panels.css";
import { games } from "../../games/games.ts";
import { dataTable, div, html, span } from "../../kit/dom.ts";
import { openPanel } from "../../kit/panel.ts";
import { cents, dateTime, money, signedMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { History, Listing, Lobby, PlayedRound } from "../../wire.ts";
import { get } from "../api.ts";
import { type Page, pagedList } from "./paged.ts";
import { proofOf } from "./proof.ts";

export function openHistory(titleOf: (listing: Listing) => string): void {
  const load = async (query: string): Promise<Page> => {
    const [history, lobby] = await Promise.all([get<History>(`/me/history${query}`), get<Lobby>("/tables")]);
    const titles = new Map(lobby.tables.map((listing) => [listing.id, titleOf(listing)]));
    const rows = history.rounds.map((round, i) =>
      entry(round, titles.get(round.table) ?? round.table, i === 0 && !query),
    );
    return { rows, next: history.next };
  };
  openPanel(words().history, pagedList(load, words().historyEmpty));
}

function entry(round: PlayedRound, table: string, open: boolean): HTMLElement {
  const text = words();
  const game = games[round.game];
  const net = cents(round.returned) - cents(round.staked);
  const summary = html(
    "summary",
    { class: "line" },
    span(
      "",
      round.void ? text.voided : game?.outcome(round),
      html("small", {}, `${table} · ${dateTime(round.ended_at)}`),
    ),
    html("b", { class: net > 0 ? "good" : undefined }, signedMoney(net)),
  );
  const amounts = (name: string, ...figures: string[]): string[] => [
    name,
    ...figures.map((figure) => money(cents(figure))),
  ];
  const bets = round.bets.map(({ bet, stake, returned }) => amounts(game?.betName(bet) ?? bet, stake, returned));
  // A win that leaves its stake standing has used up no stake.
  for (const [i, { stake }] of round.bets.entries()) if (cents(stake) === 0) bets[i]?.splice(1, 1, "–");
  const total = bets.length > 1 ? [amounts(text.total, round.staked, round.returned)] : [];
  const fact = (name: string, value: string): HTMLElement => div("fact", span("", name), html("b", {}, value));
  const details = div(
    "past-details",
    game?.record(round),
    dataTable([text.wager, text.stake, text.payout], [...bets, ...total]),
    fact(text.balanceAfter, money(cents(round.balance))),
    fact(text.round, `#${round.round}`),
    game && proofOf(round, game.proof),
  );
  return html("details", { class: "past", open }, summary, details);
}
