import { showBubble } from "../../kit/bubble.ts";
import { playSound } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import { BetButtons, type ChipRack, type Control } from "../../kit/tray.ts";
import { cents } from "../../locales/format.ts";
import { heldOn } from "../../model/chips.ts";
import type { Move } from "../../model/move.ts";
import { parseStakes, type Stakes, totalStake, wireStakes } from "../../model/stakes.ts";
import { isAwaiting, newlySettled, takesBets } from "../../model/table.ts";
import { winMeter } from "../../model/win.ts";
import type { LiveCommand } from "../../wire.ts";
import type { TableHost } from "../game.ts";
import { showRefusal } from "../refusal.ts";
import type { BettingAreas } from "./areas.ts";
import { text } from "./locales/text.ts";
import { chipsOnFelt, hasBetsToRepeat, isClosed, isNewDeal, type LiveModel, ownBets, shownTable } from "./model.ts";
import { announceWin } from "./plaque.ts";
import { explainRefusal, nameAt } from "./table.ts";

/** The player's betting at a live table, on the whole screen or beside other tables. */
export class Betting<Areas extends BettingAreas> {
  readonly areas: Areas;
  readonly buttons = new BetButtons((control, button) => void this.#use(control, button));
  readonly #host: TableHost;
  readonly #rack: () => ChipRack;
  #model: LiveModel | undefined;

  constructor(host: TableHost, rack: () => ChipRack, makeAreas: (tap: (bet: string) => void) => Areas) {
    this.#host = host;
    this.#rack = rack;
    this.areas = makeAreas((bet) => void this.#bet(bet));
  }

  /** `dealer` is where lost chips go, and where won chips come from. */
  render(model: LiveModel, before: LiveModel | undefined, isQuiet: boolean, dealer: Element): void {
    this.#model = model;
    const { phase, view } = shownTable(model);
    const chips = chipsOnFelt(model);
    if (isNewDeal(before, model)) this.areas.clearLeaving();
    this.areas.show({ phase, winning: view.result.winning_bets ?? [], isClosed: (bet) => isClosed(view, bet) });
    this.areas.showChips(chips, isQuiet ? undefined : this.#rack().picked);
    const isOpen = takesBets(model);
    const hasStakes = isOpen && chips.accepted.size + chips.unanswered.size > 0;
    this.buttons.allow({
      undo: hasStakes,
      double: hasStakes && !isAwaiting(model, "double"),
      rebet: isOpen && hasBetsToRepeat(model) && !isAwaiting(model, "rebet"),
    });
    this.#host.showMeters(totalStake(parseStakes(ownBets(model).bets)), winMeter(model));

    const settled = newlySettled(before, model);
    if (settled.length === 0 || isQuiet) return;
    this.areas.settle(settled, dealer, this.#host.balanceMeter);
    announceWin(settled, this.#host);
  }

  async #bet(bet: string): Promise<void> {
    const model = this.#model;
    if (!model) return;
    const most = cents(model.table.rules.terms.bets[bet]?.max);
    const picked = this.#rack().value;
    const amount = Math.min(picked, most);
    const chip: Stakes = new Map([[bet, amount]]);
    if (takesBets(model) && heldOn(chipsOnFelt(model), bet) + amount <= most) playSound("chip");
    const move: Move<LiveCommand> = { type: "bet", bets: wireStakes(chip) };
    const problem = await this.#host.send(move, chip);
    if (problem) showRefusal(this.areas.reveal(bet) ?? this.areas.element, explainRefusal(problem));
    else tellIfCapped(this.areas.areaOf(bet), picked, amount);
  }

  async #use(control: Control, button: HTMLElement): Promise<void> {
    const problem = await this.#host.send({ type: control });
    if (problem) return showRefusal(this.areas.reveal(problem.bet) ?? button, explainRefusal(problem));
    playSound(control === "undo" ? "chip" : "chips");
    const model = this.#model;
    const leftOut = model && ownBets(model).left_out?.map((bet) => nameAt(model.table.rules, bet));
    if (control === "rebet" && leftOut) showBubble(button, text().leftOut(leftOut.join(", ")));
  }
}
