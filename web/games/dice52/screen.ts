import "./screen.css";
import { div } from "../../kit/dom.ts";
import { play, speak } from "../../kit/sound.ts";
import { money } from "../../locales/format.ts";
import { winOf } from "../../model/win.ts";
import type { DicePlayerView, SettledBet, Table } from "../../wire.ts";
import type { Place, Screen } from "../game.ts";
import { callOf, hintOf } from "./calls.ts";
import { Ladder } from "./ladder.ts";
import { payOut } from "./payout.ts";
import { Pit } from "./pit.ts";
import { Seats } from "./seats.ts";
import { type DiceTable, dice, onlooker } from "./table.ts";
import { Wager } from "./wager.ts";

export class DiceScreen extends HTMLElement implements Screen {
  readonly #place: Place;
  readonly #wager: Wager;
  readonly #pit = new Pit((button) => void this.#wager.send({ type: "throw" }, button));
  readonly #ladder = new Ladder((choice, button) => void this.#wager.send({ type: choice }, button));
  readonly #seats = new Seats((seat, button) => void this.#wager.send(this.#seatMove(seat), button));
  /** How many of this round's decided stakes have been played out. */
  #settled = 0;
  #call = "";

  constructor(table: DiceTable, place: Place) {
    super();
    this.#place = place;
    this.#wager = new Wager(table, place);
    const { track, sides, tray } = this.#wager;
    this.append(
      div("felt"),
      place.picture.element,
      this.#pit.element,
      this.#ladder.element,
      this.#seats.element,
      track.element,
      sides.element,
      tray,
    );
  }

  async show(shown: Table, atOnce: boolean): Promise<void> {
    const [table, before] = [dice(shown), this.#wager.table];
    if (table.round !== before.round) this.#settled = 0;
    if (table.phase === "landed") this.#wager.win = 0;
    // Nothing moves or is called before the dice are at rest.
    await this.#pit.showDice(table, atOnce);
    this.#wager.table = table;
    this.#wager.sides.show(table);
    this.#draw();
    this.#callOut(table, before, atOnce);
    await this.#wager.track.show(table, atOnce);
  }

  showOwn(own: unknown, atOnce: boolean): void {
    const you = (own as DicePlayerView | undefined) ?? onlooker;
    this.#wager.you = you;
    this.#settle(you.settled.slice(this.#settled), atOnce);
    this.#settled = you.settled.length;
    this.#draw(atOnce ? undefined : this.#wager.tray.rack.picked);
  }

  #seatMove(seat: number): { type: "leave" } | { type: "sit"; seat: number } {
    const { table, you } = this.#wager;
    const leaving = table.view.seats.some((taken) => taken.seat === seat && taken.leaving);
    return seat === you.seat && !leaving ? { type: "leave" } : { type: "sit", seat };
  }

  #draw(source?: Element): void {
    const { table, you } = this.#wager;
    this.#wager.draw(source);
    this.#pit.show(table, you);
    this.#seats.show(table.view, you.seat);
    this.#ladder.show(table.rules, you, table.phase === "throwing" || table.phase === "landed");
  }

  #settle(bets: SettledBet[], atOnce: boolean): void {
    const { track, sides } = this.#wager;
    for (const settled of atOnce ? [] : bets) {
      const area = track.placeOf(settled.bet) ?? sides.spots.get(settled.bet)?.button;
      if (area) void payOut(settled, area, this.#pit.dice, this.#place.purse);
    }
    const { returned, metered, isGain, title } = winOf(bets);
    if (returned === 0) return;
    if (metered) this.#wager.win = metered;
    this.#place.announce(`${title} ${money(returned)}`);
    // A voided series shows its reason in this place.
    if (atOnce || this.#wager.table.phase === "void") return;
    this.#pit.showWin(title, money(returned), isGain);
    play(isGain ? "win" : "chips");
  }

  #callOut(table: DiceTable, before: DiceTable, quietly: boolean): void {
    const call = callOf(table, this.#wager.you);
    const windowOpens = table.phase === "betting" && !table.view.series.started;
    if (table.view.series.over !== before.view.series.over || table.view.series.field !== before.view.series.field) {
      this.#place.announce(hintOf(table, this.#wager.you));
    }
    if (call === this.#call) return;
    this.#call = call;
    this.#place.announce(call);
    if (quietly) return;
    if (windowOpens) play("open");
    // Between throws a voice for every window would never be silent.
    if (table.automatic && (windowOpens || table.phase === "landed")) speak(call);
  }
}

customElements.define("dice-screen", DiceScreen);
