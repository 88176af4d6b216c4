import { bubble } from "../../kit/bubble.ts";
import { chipsFor } from "../../kit/chip.ts";
import { play } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { ChipTray, type Control } from "../../kit/tray.ts";
import { type Cents, cents, sum } from "../../locales/format.ts";
import { type Stakes, withPending, written } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import { explain, localProblem } from "../../net/api.ts";
import type { DiceCommand, DicePlayerView, Problem } from "../../wire.ts";
import type { Place } from "../game.ts";
import { text } from "./locales/text.ts";
import { Sides } from "./sides.ts";
import { type DiceTable, isMain, onlooker, seatNumbers, whites } from "./table.ts";
import { Track } from "./track.ts";

/** The player's own betting. A tap on an odds field does all that joining takes: a seat, the base stake and the chip. */
export class Wager {
  readonly track: Track;
  readonly sides: Sides;
  readonly tray: ChipTray;
  readonly #place: Place;
  readonly #pending = new Set<Stakes>();
  /** Taps that come while a seat is being found all wait for that one. */
  #seating: Promise<Problem | undefined> | undefined;
  table: DiceTable;
  you: DicePlayerView = onlooker;
  /** What the last throw brought the player. */
  win: Cents = 0;

  constructor(table: DiceTable, place: Place) {
    this.table = table;
    this.#place = place;
    this.track = new Track(table.rules, (bet) => void this.#tap(bet));
    this.sides = new Sides(table.rules, (bet) => void this.#tap(bet));
    this.tray = new ChipTray(
      chipsFor(cents(table.min_bet), cents(table.max_bet)),
      (control, button) => void this.#use(control, button),
    );
  }

  draw(source?: Element): void {
    const stakes = this.#stakes();
    const riding = sum(this.you.ladder.map((rung) => cents(rung.stake)));
    // A seven on the ladder stays on its field, and the base stake leaves Start with the first throw.
    const shown = new Map(stakes).set("seven", (stakes.get("seven") ?? 0) + riding);
    if (this.table.view.series.started) shown.delete("base");
    for (const [bet, spot] of [...this.track.spots, ...this.sides.spots]) spot.showStake(shown.get(bet) ?? 0, source);
    const open = this.table.phase === "betting";
    const doubles = [...stakes.keys()].some((bet) => !isMain(bet) || !this.table.view.series.started);
    this.tray.allow({
      undo: open && (this.you.can_undo || this.#pending.size > 0),
      double: open && doubles,
      rebet: open && this.you.can_rebet,
    });
    this.sides.offerTakeDown(whites.some((bet) => stakes.has(bet)));
    this.#place.showMeters(sum([...stakes.values(), riding]), this.win);
  }

  /** Sends a move, and shows its refusal at the bet that it names, or else at `at`. Resolves to whether it was taken. */
  async send(move: Move<DiceCommand>, at: Element, answered?: () => void): Promise<boolean> {
    const problem = await this.#place.send(move, answered);
    if (problem) this.#refuse(problem, this.#areaOf(problem.bet) ?? at);
    return !problem;
  }

  #stakes(): Stakes {
    return withPending(this.you.bets, this.#pending);
  }

  #areaOf(bet = ""): Element | undefined {
    return (this.track.spots.get(bet) ?? this.sides.spots.get(bet))?.button;
  }

  async #tap(bet: string): Promise<void> {
    const area = this.#areaOf(bet) ?? this.tray;
    const { limits, board } = this.table.rules.terms;
    const [held, limit] = [this.#stakes().get(bet) ?? 0, limits[bet]];
    if (this.sides.takingDown && whites.includes(bet)) {
      const amount = held - this.tray.rack.value < cents(limit?.min) ? held : this.tray.rack.value;
      if (held && (await this.send({ type: "take-down", bets: written(new Map([[bet, amount]])) }, area))) play("chip");
      return;
    }
    const joins = isMain(bet) && this.table.phase === "betting" && !this.table.view.series.started;
    if (joins && bet === "base")
      return this.#refuse({ ...localProblem("compulsory_pair"), limit: board.base_stake }, area);
    const picked = this.tray.rack.value;
    const chips: Stakes = new Map([[bet, Math.min(picked, cents(limit?.max))]]);
    if (joins && !this.you.seat) {
      this.#seating ??= this.#findSeat();
      const problem = await this.#seating;
      this.#seating = undefined;
      if (problem) return this.#refuse(problem, area);
    }
    if (joins && !this.#stakes().has("base")) chips.set("base", cents(board.base_stake));
    const isTaken = await this.#stake(chips, area, joins || (this.table.phase === "betting" && !isMain(bet)));
    if (isTaken) tellIfCapped(area, picked, chips.get(bet) ?? picked);
  }

  /** Tries each seat that looks free, since others may be sitting down at the same moment. */
  async #findSeat(): Promise<Problem | undefined> {
    const free = seatNumbers.filter((number) => !this.table.view.seats.some((taken) => taken.seat === number));
    for (const seat of free) {
      const problem = await this.#place.send({ type: "sit", seat } as Move);
      if (problem?.code !== "seat_taken") return problem;
    }
    return localProblem("table_full");
  }

  async #stake(chips: Stakes, area: Element, showAtOnce: boolean): Promise<boolean> {
    if (showAtOnce) {
      this.#pending.add(chips);
      this.draw(this.tray.rack.picked);
      play("chip");
    }
    const isTaken = await this.send({ type: "bet", bets: written(chips) }, area, () => this.#pending.delete(chips));
    this.#pending.delete(chips);
    this.draw();
    return isTaken;
  }

  async #use(control: Control, button: HTMLElement): Promise<void> {
    if (await this.send({ type: control }, button)) play(control === "undo" ? "chip" : "chips");
  }

  #refuse(problem: Problem, at: Element): void {
    play("refusal");
    bubble(at, explain(problem, text().refusals));
  }
}
