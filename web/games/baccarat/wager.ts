import { bubble } from "../../kit/bubble.ts";

import { play } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { ChipTray, type Control } from "../../kit/tray.ts";
import { type Cents, cents, sum } from "../../locales/format.ts";
import { type Stakes, withPending, written } from "../../model/stakes.ts";
import type { Move } from "../../model/table.ts";
import type { LiveCommand, LivePlayerView, LiveRules, Problem } from "../../wire.ts";
import type { Place } from "../game.ts";
import { Layout } from "./layout.ts";
import { text } from "./locales/text.ts";
import { betName, chipsOf, explainRefusal, type LiveTable } from "./table.ts";

const noBets: LivePlayerView = { bets: {}, can_undo: false };

/** The player's own betting: the chips, the areas and the controls. A chip shows at once, before the server has answered. */
export class Wager {
  readonly layout: Layout;
  readonly tray: ChipTray;
  readonly #place: Place;
  readonly #rules: LiveRules;
  readonly #pending = new Set<Stakes>();
  #you = noBets;
  #open = false;
  #hasPlayed = false;
  /** What the last round that the player took part in brought back. */
  #win: Cents = 0;

  constructor(rules: LiveRules, place: Place) {
    this.#place = place;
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

  showOwn(you: LivePlayerView | undefined, win: Cents | undefined, atOnce: boolean): void {
    this.#you = you ?? noBets;
    this.#hasPlayed ||= Boolean(you?.settled?.length);
    if (atOnce && !this.#hasPlayed) void this.#lookBack();
    this.#win = win ?? this.#win;
    this.#draw(atOnce ? undefined : this.tray.rack.picked);
  }

  /** A player who has just arrived may have played here on an earlier visit, or on another device. */
  async #lookBack(): Promise<void> {
    if (await this.#place.mayHavePlayed()) this.#hasPlayed = true;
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
    this.#place.showMeters(staked, this.#win);
  }

  #allowControls(): void {
    const hasStakes = this.#open && this.#stakes().size > 0;
    this.tray.allow({ undo: hasStakes, double: hasStakes, rebet: this.#open && this.#hasPlayed });
  }

  async #bet(bet: string): Promise<void> {
    const [held, most] = [this.#stakes().get(bet) ?? 0, cents(this.#rules.terms.bets[bet]?.max)];
    const picked = this.tray.rack.value;
    const amount = Math.min(picked, most);
    const chip: Stakes = new Map([[bet, amount]]);
    const fits = held + amount <= most;
    if (this.#open && fits) {
      this.#pending.add(chip);
      this.#draw(this.tray.rack.picked);
      play("chip");
    }
    const problem = await this.#send({ type: "bet", bets: written(chip) }, () => this.#pending.delete(chip));
    this.#pending.delete(chip);
    if (!this.#you.settled) this.#draw();
    if (problem) this.#refuse(problem, this.layout.reveal(bet) ?? this.tray);
    else tellIfCapped(this.layout.areaOf(bet), picked, amount);
  }

  async #use(control: Control, button: HTMLElement): Promise<void> {
    const problem = await this.#send({ type: control });
    if (problem) return this.#refuse(problem, this.layout.reveal(problem.bet) ?? button);
    play(control === "undo" ? "chip" : "chips");
    if (control === "rebet" && this.#you.left_out)
      bubble(button, text().leftOut(this.#you.left_out.map(betName).join(", ")));
  }

  #send(move: Move<LiveCommand>, answered?: () => void): Promise<Problem | undefined> {
    return this.#place.send(move, answered);
  }

  #refuse(problem: Problem, at: Element): void {
    play("refusal");
    bubble(at, explainRefusal(problem));
  }
}
