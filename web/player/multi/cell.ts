import "./cell.css";
import type { Screen } from "../../games/game.ts";
import { titleOf } from "../../games/games.ts";
import { DisposableElement } from "../../kit/disposable.ts";
import { div, html, setAttributes, setText, span } from "../../kit/dom.ts";
import { iconButton } from "../../kit/icons.ts";
import type { ChipRack } from "../../kit/tray.ts";
import { type Cents, money, moneyRange } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { recordSighting } from "../../model/proof/seen.ts";
import { roundLabel } from "../../model/round.ts";
import { hasRoundEnded, type TableModel } from "../../model/table.ts";
import { tablePath } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { Listing } from "../../wire.ts";
import type { Footer } from "../footer.ts";
import { PlayedTable } from "../table/played-table.ts";

/** What the page offers to each of its cells. */
export interface CellContext {
  session: Session;
  footer: Footer;
  rack(): ChipRack;
  /** Called when a cell's `bet` or `win` may have changed. `hasStakedMore` is true if its `bet` has grown. */
  onMeters(hasStakedMore: boolean): void;
  remove(id: string): void;
}

/** One table among several. Its title leads to the whole table. */
export class TableCell extends DisposableElement {
  /** The player's stakes that are not decided yet. */
  bet: Cents = 0;
  /** The table's part of the page's Win meter. */
  win: Cents = 0;
  /** The round whose win no longer counts, because the player has bet again since. */
  #retiredRound: string | undefined;
  readonly #table: PlayedTable;
  readonly #link: HTMLElement;
  readonly #limits = span("");
  readonly #round = span("round-id");
  readonly #stake = html("b", { class: "cell-stake" });

  constructor(listing: Listing, { session, footer, rack, onMeters, remove }: CellContext) {
    super();
    const title = titleOf(listing);
    const showMeters = (bet: Cents, win: Cents): void => {
      const betBefore = this.bet;
      this.#takeMeters(bet, win);
      onMeters(this.bet > betBefore);
    };
    this.#table = new PlayedTable(
      listing,
      session,
      {
        makeScreen: (game, table, host) => game.compact?.screen(table, host, rack) as Screen,
        showMeters,
        announce: (text) => footer.announce(`${title}: ${text}`),
        balanceMeter: footer.balanceMeter,
        onRender: (model) => this.#render(model),
      },
      this.removed,
    );
    this.#link = html("a", { href: tablePath(listing.id), dir: "auto" });
    this.#showListing(listing);
    const head = div(
      "cell-head",
      html("h2", {}, this.#link),
      span("cell-details", this.#limits, this.#round),
      this.#stake,
      iconButton("close", `${words().tables.remove}: ${title}`, () => remove(listing.id)),
    );
    const offline = html("p", { class: "cell-offline" });
    this.#table.client.subscription.state.watch((state) => {
      setText(offline, state === "online" ? "" : words().connection[state]);
    }, this.removed);
    setAttributes(this, { role: "region", "aria-label": title, "data-table": listing.id });
    this.append(head, this.#table.element, div("cell-notes", offline, this.#table.unconfirmed));
  }

  /** Tells the player that their bets stand. Call it before removing the cell, which can look like taking them back. */
  remindOfBets(): void {
    if (this.bet > 0) this.#table.host.notify(words().tables.betsStand(money(this.bet)));
  }

  /** Stops counting the table's last win. */
  retireWin(): void {
    if (this.win > 0) this.#retiredRound = this.#table.client.model?.settlement?.round;
    this.win = 0;
  }

  /** A screen reports a round's stakes until the next round opens, which at an idle table can take a long time. */
  #takeMeters(bet: Cents, win: Cents): void {
    const { table, settlement } = this.#table.client.model ?? {};
    this.bet = table && hasRoundEnded(table) ? 0 : bet;
    this.win = settlement?.round === this.#retiredRound ? 0 : win;
    setText(this.#stake, this.bet > 0 ? `${words().bet} ${money(this.bet)}` : "");
  }

  #showListing(listing: Listing): void {
    setText(this.#link, titleOf(listing));
    setText(this.#limits, moneyRange(listing.min_bet, listing.max_bet));
  }

  #render({ table }: TableModel): void {
    this.#showListing(table);
    setText(this.#round, roundLabel(table.round));
    // A shoe can be checked later only against a commitment that this browser has seen.
    const { commitment, player_seed = "" } = this.#table.game.proof?.currentCommitment(table) ?? {};
    if (commitment) recordSighting({ commitment, playerSeed: player_seed });
  }
}

customElements.define("table-cell", TableCell);
