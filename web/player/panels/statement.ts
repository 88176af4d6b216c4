import "../../kit/panel-content.css";
import { games } from "../../games/games.ts";
import {
  type Child,
  dataTable,
  div,
  html,
  keepTogether,
  radioGroup,
  section,
  setChildren,
  span,
} from "../../kit/dom.ts";
import { openPanel } from "../../kit/panel.ts";
import { cents, dateTime, money, signedMoney } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { explainError, get } from "../../net/api.ts";
import type { AccountStatement, GameTotals } from "../../wire.ts";
import { loadTableTitles } from "./table-titles.ts";

const periods = [1, 7, 30, 365];

const line = (name: string, amount: string): HTMLElement => div("line", span("", name), html("b", {}, amount));

function gameTotals(totals: GameTotals): HTMLElement {
  const text = words();
  const corrections = cents(totals.corrections);
  const net = cents(totals.returned) - cents(totals.staked) + corrections;
  const title = `${games[totals.game]?.name() ?? totals.game} · ${text.away.rounds(totals.rounds)}`;
  const figures = [money(cents(totals.staked)), money(cents(totals.returned)), signedMoney(net)];
  const corrected = signedMoney(corrections);
  return section(
    title,
    dataTable([text.stake, text.payout, text.statement.net], [figures]),
    corrections !== 0 && html("p", {}, ...keepTogether(text.statement.corrections(corrected), corrected)),
  );
}

function draw(statement: AccountStatement, titleOf: (table: string) => string): Child[] {
  const text = words().statement;
  const held = statement.unfinished.filter(({ staked }) => cents(staked) > 0);
  return [
    html("p", {}, `${dateTime(statement.from, "short")} – ${dateTime(statement.to, "short")}`),
    ...statement.games.map(gameTotals),
    statement.games.length === 0 && html("p", {}, text.noRounds),
    div(
      "paged-rows",
      line(text.deposits, money(cents(statement.deposits))),
      line(text.withdrawals, money(cents(statement.withdrawals))),
      ...held.map(({ table, staked }) => line(text.onTable(titleOf(table)), money(cents(staked)))),
      line(words().balance, money(cents(statement.balance))),
    ),
  ];
}

/** Opens the player's totals by game, with the stakes that lie on tables. */
export function openStatement(): void {
  const text = words().statement;
  const content = div("paged", words().loading);
  let chosen = 0;
  const load = async (days: number): Promise<Child[]> => {
    const [statement, titleOf] = await Promise.all([
      get<AccountStatement>(`/me/statement?days=${days}`),
      loadTableTitles(),
    ]);
    return draw(statement, titleOf);
  };
  const choose = async (days: number): Promise<void> => {
    chosen = days;
    // The last figures stay meanwhile. Otherwise a phone's panel would shrink, and move the periods from under the finger.
    const drawn = await load(days).catch((error) => [explainError(error)]);
    // A slow answer must not replace that for a period which was chosen later.
    if (chosen === days) setChildren(content, ...drawn);
  };
  const choices = periods.map((value) => ({ value, label: text.days(value) }));
  openPanel(text.title, radioGroup("segments", text.title, choices, 30, choose), content);
  void choose(30);
}
