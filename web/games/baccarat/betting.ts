import { showBubble } from "../../kit/bubble.ts";

import { playSound } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { ChipTray, type Control } from "../../kit/tray.ts";
import { type Cents, cents, sum } from "../../locales/format.ts";
import { type Stakes, wireStakes, withPending } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import type { LiveCommand, LivePlayerView, LiveRules, Problem } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { Layout } from "./layout.ts";
import { text } from "./locales/text.ts";
import { betName, chipsOf, explainRefusal, type LiveTable } from "./table.ts";

const noBets: LivePlayerView = { bets: {}, can_undo: false };

/**
 * Handles the player's betting: the chip tray, the betting areas and the buttons. A chip appears before the server has
 * answered.
 */
export class Betting {
  readonly layout: Layout;
  readonly tray: ChipTray;
  readonly #host: TableHost;
  readonly #rules: LiveRules;
  readonly #pending = new Set<Stakes>();
  #you = noBets;
  #open = false;
  #hasPlayed = false;
  /** What the Win meter shows: the return of the last round that the player bet on. */
  #win: Cents = 0;

  constructor(rules: LiveRules, host: TableHost) {
    this.#host = host;
    this.#rules = rules;
    this.layout = new Layout(rules, (bet) => void this.#bet(bet));
    this.tray = new ChipTray(chipsOf(rules), (control, button) => void this.#use(control, button));
  }

  show(table: LiveTable, newRound: boolean): void {
    this.#open = table.phase === "betting";
    if (newRound) {
      this.#you = noBets;
      this.#pending.clear();
    }
    const { phase, view } = table;
    this.layout.show(phase, view.result.winning_bets ?? [], view.side_bets_open, view.closed_bets);
    this.layout.showCrowd(view.crowd);
    if (!this.#you.settled) this.#draw();
  }

  showOwn(you: LivePlayerView | undefined, win: Cents | undefined, skipAnimation: boolean): void {
    this.#you = you ?? noBets;
    this.#hasPlayed ||= Boolean(you?.settled?.length);
    if (skipAnimation && !this.#hasPlayed) void this.#checkEarlierPlay();
    this.#win = win ?? this.#win;
    this.#draw(skipAnimation ? undefined : this.tray.rack.picked);
  }

  /** Enables Rebet if the player has played here before, for example on another device. */
  async #checkEarlierPlay(): Promise<void> {
    if (await this.#host.mayHavePlayed()) this.#hasPlayed = true;
    this.#allowControls();
  }

  #stakes(): Stakes {
    return withPending(this.#you.bets, this.#pending);
  }

  #draw(source?: Element): void {
    const stakes = this.#stakes();
    const staked = sum([...stakes.values()]);
    if (staked > 0 && this.#open) this.#win = 0;
    this.layout.showStakes(stakes, source);
    this.#allowControls();
    this.#host.showMeters(staked, this.#win);
  }

  #allowControls(): void {
    const hasStakes = this.#open && this.#stakes().size > 0;
    this.tray.allow({ undo: hasStakes, double: hasStakes, rebet: this.#open && this.#hasPlayed });
  }

  async #bet(bet: string): Promise<void> {
    const held = this.#stakes().get(bet) ?? 0;
    const most = cents(this.#rules.terms.bets[bet]?.max);
    const picked = this.tray.rack.value;
    const amount = Math.min(picked, most);
    const chip: Stakes = new Map([[bet, amount]]);
    const fits = held + amount <= most;
    if (this.#open && fits) {
      this.#pending.add(chip);
      this.#draw(this.tray.rack.picked);
      playSound("chip");
    }
    const problem = await this.#send({ type: "bet", bets: wireStakes(chip) }, () => this.#pending.delete(chip));
    this.#pending.delete(chip);
    if (!this.#you.settled) this.#draw();
    if (problem) this.#refuse(problem, this.layout.reveal(bet) ?? this.tray);
    else tellIfCapped(this.layout.areaOf(bet), picked, amount);
  }

  async #use(control: Control, button: HTMLElement): Promise<void> {
    const problem = await this.#send({ type: control });
    if (problem) return this.#refuse(problem, this.layout.reveal(problem.bet) ?? button);
    playSound(control === "undo" ? "chip" : "chips");
    if (control === "rebet" && this.#you.left_out) {
      showBubble(button, text().leftOut(this.#you.left_out.map(betName).join(", ")));
    }
  }

  #send(move: Move<LiveCommand>, answered?: () => void): Promise<Problem | undefined> {
    return this.#host.send(move, answered);
  }

  #refuse(problem: Problem, at: Element): void {
    playSound("refusal");
    showBubble(at, explainRefusal(problem));
  }
}
