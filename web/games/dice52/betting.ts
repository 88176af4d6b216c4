import { showBubble } from "../../kit/bubble.ts";
import { chipsFor } from "../../kit/chip.ts";
import { playSound } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { ChipTray, type Control } from "../../kit/tray.ts";
import { type Cents, cents, sum } from "../../locales/format.ts";
import { type Stakes, wireStakes, withPending } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import { explain, localProblem } from "../../net/api.ts";
import type { DiceCommand, DicePlayerView, Problem } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { text } from "./locales/text.ts";
import { SideBets } from "./sides.ts";
import { type DiceTable, isMain, onlooker, seatNumbers, whiteBets } from "./table.ts";
import { Track } from "./track.ts";

/**
 * Handles the player's betting. One tap on an odds field joins the main game: it takes a seat, and places the base
 * stake and the chip.
 */
export class Betting {
  readonly track: Track;
  readonly sideBets: SideBets;
  readonly tray: ChipTray;
  readonly #host: TableHost;
  readonly #pending = new Set<Stakes>();
  /** The request for a seat that is in flight. Further taps wait for it, and do not ask for a second seat. */
  #seating: Promise<Problem | undefined> | undefined;
  table: DiceTable;
  you: DicePlayerView = onlooker;
  /** What the Win meter shows: the return of the last throw. */
  win: Cents = 0;

  constructor(table: DiceTable, host: TableHost) {
    this.table = table;
    this.#host = host;
    this.track = new Track(table.rules, (bet) => void this.#tap(bet));
    this.sideBets = new SideBets(table.rules, (bet) => void this.#tap(bet));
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
    for (const [bet, spot] of [...this.track.spots, ...this.sideBets.spots]) {
      spot.showStake(shown.get(bet) ?? 0, source);
    }
    const open = this.table.phase === "betting";
    const doubles = [...stakes.keys()].some((bet) => !isMain(bet) || !this.table.view.series.started);
    this.tray.allow({
      undo: open && (this.you.can_undo || this.#pending.size > 0),
      double: open && doubles,
      rebet: open && this.you.can_rebet,
    });
    this.sideBets.offerTakeDown(whiteBets.some((bet) => stakes.has(bet)));
    this.#host.showMeters(sum([...stakes.values(), riding]), this.win);
  }

  /**
   * Sends a move, and resolves to whether it was accepted. A refusal is shown at the bet that it names, or else at
   * `at`.
   */
  async send(move: Move<DiceCommand>, at: Element, answered?: () => void): Promise<boolean> {
    const problem = await this.#host.send(move, answered);
    if (problem) this.#refuse(problem, this.#areaOf(problem.bet) ?? at);
    return !problem;
  }

  #stakes(): Stakes {
    return withPending(this.you.bets, this.#pending);
  }

  #areaOf(bet = ""): Element | undefined {
    return (this.track.spots.get(bet) ?? this.sideBets.spots.get(bet))?.button;
  }

  async #tap(bet: string): Promise<void> {
    const area = this.#areaOf(bet) ?? this.tray;
    const { limits, board } = this.table.rules.terms;
    const limit = limits[bet];
    if (this.sideBets.takingDown && whiteBets.includes(bet)) return this.#takeDown(bet, area);
    const joins = isMain(bet) && this.table.phase === "betting" && !this.table.view.series.started;
    if (joins && bet === "base") {
      return this.#refuse({ ...localProblem("compulsory_pair"), limit: board.base_stake }, area);
    }
    const picked = this.tray.rack.value;
    const chips: Stakes = new Map([[bet, Math.min(picked, cents(limit?.max))]]);
    if (joins && !this.you.seat) {
      this.#seating ??= this.#findSeat();
      const problem = await this.#seating;
      this.#seating = undefined;
      if (problem) return this.#refuse(problem, area);
    }
    if (joins && !this.#stakes().has("base")) chips.set("base", cents(board.base_stake));
    const isOpen = joins || (this.table.phase === "betting" && !isMain(bet));
    const isTaken = await this.#stake(chips, area, isOpen);
    if (isTaken) tellIfCapped(area, picked, chips.get(bet) ?? picked);
  }

  /** Takes the picked chip off a white field, or the whole stake if less than the minimum would be left. */
  async #takeDown(bet: string, area: Element): Promise<void> {
    const held = this.#stakes().get(bet) ?? 0;
    if (held === 0) return;
    const picked = this.tray.rack.value;
    const least = cents(this.table.rules.terms.limits[bet]?.min);
    const amount = held - picked < least ? held : picked;
    const isTaken = await this.send({ type: "take-down", bets: wireStakes(new Map([[bet, amount]])) }, area);
    if (isTaken) playSound("chip");
  }

  /** Tries each seat that looks free, since others may be sitting down at the same moment. */
  async #findSeat(): Promise<Problem | undefined> {
    const free = seatNumbers.filter((number) => !this.table.view.seats.some((taken) => taken.seat === number));
    for (const seat of free) {
      const problem = await this.#host.send({ type: "sit", seat } as Move);
      if (problem?.code !== "seat_taken") return problem;
    }
    return localProblem("table_full");
  }

  async #stake(chips: Stakes, area: Element, showAtOnce: boolean): Promise<boolean> {
    if (showAtOnce) {
      this.#pending.add(chips);
      this.draw(this.tray.rack.picked);
      playSound("chip");
    }
    const isTaken = await this.send({ type: "bet", bets: wireStakes(chips) }, area, () => this.#pending.delete(chips));
    this.#pending.delete(chips);
    this.draw();
    return isTaken;
  }

  async #use(control: Control, button: HTMLElement): Promise<void> {
    const isTaken = await this.send({ type: control }, button);
    if (isTaken) playSound(control === "undo" ? "chip" : "chips");
  }

  #refuse(problem: Problem, at: Element): void {
    playSound("refusal");
    showBubble(at, explain(problem, text().refusals));
  }
}
