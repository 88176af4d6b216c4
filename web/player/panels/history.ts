import "../../kit/panel-content.css";
import { games } from "../../games/games.ts";
import { type Child, dataTable, div, html, span } from "../../kit/dom.ts";
import { type Page, pagedList } from "../../kit/paged.ts";
import { openPanel } from "../../kit/panel.ts";
import { cents, dateTime, money, signedMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { correctionName } from "../../model/floor.ts";
import { get } from "../../net/api.ts";
import type { Correction, History, PlayedRound } from "../../wire.ts";
import { clipsButton } from "./clips.ts";
import { proofButtons } from "./proof.ts";
import { openStatement } from "./statement.ts";
import { loadTableTitles } from "./table-titles.ts";

export function openHistory(hasClips: boolean): void {
  const load = async (query: string): Promise<Page> => {
    const [history, titleOf] = await Promise.all([get<History>(`/me/history${query}`), loadTableTitles()]);
    const rows = history.rounds.map((round, i) => entry(round, titleOf(round.table), i === 0 && !query, hasClips));
    return { rows, next: history.next };
  };
  const statement = html(
    "button",
    { type: "button", class: "button", onclick: openStatement },
    words().statement.title,
  );
  openPanel(words().history, statement, pagedList(load, words().historyEmpty));
}

const fact = (name: string, value: string): HTMLElement =>
  div("fact", span("", name), html("b", { dir: "auto" }, value));

function correctionFacts({ by, change }: Correction): Child[] {
  const text = words().floor;
  const onDebt = cents(change?.on_debt);
  return [
    by && fact(words().supervisor, by),
    change?.kind !== "collect-debt" && fact(text.difference, signedMoney(cents(change?.difference))),
    onDebt !== 0 && fact(onDebt < 0 ? text.debt : text.debtPaid, money(Math.abs(onDebt))),
  ];
}

/**
 * Returns a bet's row. A win that leaves its stake on the table, as on Dice52's ladder, shows a dash for the stake, and
 * for the payout until it is paid.
 */
function betLine(name: string, stake: string, returned: string): string[] {
  const staked = cents(stake);
  const paid = cents(returned);
  return [name, staked ? money(staked) : "–", staked || paid ? money(paid) : "–"];
}

function entry(round: PlayedRound, table: string, open: boolean, hasClips: boolean): HTMLElement {
  const text = words();
  const game = games[round.game];
  const net = cents(round.returned) - cents(round.staked);
  const summary = html(
    "summary",
    { class: "line" },
    span(
      "",
      round.correction && span("tag", correctionName(round.correction)),
      round.corrected && !round.voided_later && span("tag", text.floor.wasCorrected),
      round.void || round.voided_later ? text.voided : game?.outcome(round),
      html("small", {}, `${table} · ${dateTime(round.ended_at)}`),
    ),
    html("b", { class: net > 0 && !round.voided_later ? "good" : undefined }, signedMoney(net)),
  );
  const settled = round.correction ? (round.correction.change?.bets ?? []) : round.bets;
  const bets = settled.map(({ bet, stake, returned }) =>
    betLine(game?.pastBetName(bet, round) ?? bet, stake, returned),
  );
  const total = bets.length > 1 && !round.correction ? [betLine(text.total, round.staked, round.returned)] : [];
  // Every game's record calls this field `void_reason`.
  const written = round.correction?.reason ?? (round.record as { void_reason?: string }).void_reason;
  // The table gives its own reason for a collection, and only in English.
  const reason = round.correction?.change?.kind !== "collect-debt" && written;

  const details = div(
    "past-details",
    game?.record(round),
    bets.length > 0 && dataTable([text.wager, text.stake, text.payout], [...bets, ...total]),
    reason && fact(text.reason, reason),
    ...(round.correction ? correctionFacts(round.correction) : []),
    fact(text.balanceAfter, money(cents(round.balance))),
    fact(text.round, `#${round.round}`),
    game?.proof && proofButtons(round, game.proof),
    // Only the record of a round that a person dealt names a dealer.
    hasClips && Boolean((round.record as { dealer?: string }).dealer) && clipsButton(round.round),
  );
  return html("details", { class: "past", open }, summary, details);
}
