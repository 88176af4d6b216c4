import "./screen.css";
import { div } from "../../kit/dom.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { money } from "../../locales/format.ts";
import { winOf } from "../../model/win.ts";
import type { DicePlayerView, SettledBet, Table } from "../../wire.ts";
import type { Screen, TableHost } from "../game.ts";
import { Betting } from "./betting.ts";
import { callOf, hintOf } from "./calls.ts";
import { Ladder } from "./ladder.ts";
import { payOut } from "./payout.ts";
import { Pit } from "./pit.ts";
import { Seats } from "./seats.ts";
import { asDiceTable, type DiceTable, onlooker } from "./table.ts";

export class DiceScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #betting: Betting;
  readonly #pit = new Pit((button) => void this.#betting.send({ type: "throw" }, button));
  readonly #ladder = new Ladder((choice, button) => void this.#betting.send({ type: choice }, button));
  readonly #seats = new Seats((seat, button) => void this.#betting.send(this.#seatMove(seat), button));
  /** How many of this round's settled bets have been animated. */
  #settled = 0;
  #call = "";

  constructor(table: DiceTable, host: TableHost) {
    super();
    this.#host = host;
    this.#betting = new Betting(table, host);
    const { track, sideBets, tray } = this.#betting;
    this.append(
      div("felt"),
      host.picture.element,
      this.#pit.element,
      this.#ladder.element,
      this.#seats.element,
      track.element,
      sideBets.element,
      tray,
    );
  }

  async show(shown: Table, skipAnimation: boolean): Promise<void> {
    const table = asDiceTable(shown);
    const before = this.#betting.table;
    if (table.round !== before.round) this.#settled = 0;
    if (table.phase === "landed") this.#betting.win = 0;
    // Everything else waits until the dice are at rest, so that it cannot give the throw away.
    await this.#pit.showDice(table, skipAnimation);
    this.#betting.table = table;
    this.#betting.sideBets.show(table);
    this.#draw();
    this.#callOut(table, before, skipAnimation);
    await this.#betting.track.show(table, skipAnimation);
  }

  showOwn(own: unknown, skipAnimation: boolean): void {
    const you = (own as DicePlayerView | undefined) ?? onlooker;
    this.#betting.you = you;
    this.#settle(you.settled.slice(this.#settled), skipAnimation);
    this.#settled = you.settled.length;
    this.#draw(skipAnimation ? undefined : this.#betting.tray.rack.picked);
  }

  #seatMove(seat: number): { type: "leave" } | { type: "sit"; seat: number } {
    const { table, you } = this.#betting;
    const leaving = table.view.seats.some((taken) => taken.seat === seat && taken.leaving);
    return seat === you.seat && !leaving ? { type: "leave" } : { type: "sit", seat };
  }

  #draw(source?: Element): void {
    const { table, you } = this.#betting;
    this.#betting.draw(source);
    this.#pit.show(table, you);
    this.#seats.show(table.view, you.seat);
    this.#ladder.show(table.rules, you, table.phase === "throwing" || table.phase === "landed");
  }

  #settle(bets: SettledBet[], skipAnimation: boolean): void {
    const { track, sideBets } = this.#betting;
    for (const settled of skipAnimation ? [] : bets) {
      const area = track.payoutElement(settled.bet) ?? sideBets.spots.get(settled.bet)?.button;
      if (area) void payOut(settled, area, this.#pit.dice, this.#host.balanceMeter);
    }
    const { returned, meterAmount, isGain, title } = winOf(bets);
    if (returned === 0) return;
    if (meterAmount) this.#betting.win = meterAmount;
    this.#host.announce(`${title} ${money(returned)}`);
    // A voided series shows its reason in this place.
    if (skipAnimation || this.#betting.table.phase === "void") return;
    this.#pit.showWin(title, money(returned), isGain);
    playSound(isGain ? "win" : "chips");
  }

  #callOut(table: DiceTable, before: DiceTable, isSilent: boolean): void {
    const call = callOf(table, this.#betting.you);
    const windowOpens = table.phase === "betting" && !table.view.series.started;
    if (table.view.series.over !== before.view.series.over || table.view.series.field !== before.view.series.field) {
      this.#host.announce(hintOf(table, this.#betting.you));
    }
    if (call === this.#call) return;
    this.#call = call;
    this.#host.announce(call);
    if (isSilent) return;
    if (windowOpens) playSound("open");
    // Speaking at every betting window between throws would be constant, so only a new series and a result are spoken.
    if (table.automatic && (windowOpens || table.phase === "landed")) speak(call);
  }
}

customElements.define("dice-screen", DiceScreen);
