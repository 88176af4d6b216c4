import { setAttributes } from "../../kit/dom.ts";
import { playSound } from "../../kit/sound.ts";
import { tellIfCapped } from "../../kit/spot.ts";
import type { Move } from "../../model/move.ts";
import { type Stakes, wireStakes } from "../../model/stakes.ts";
import type { Problem, SoloCommand, SoloRules } from "../../wire.ts";
import { Layout } from "../baccarat/layout.ts";
import { explainRefusal, rackChips } from "../baccarat/table.ts";
import type { TableHost } from "../game.ts";
import { showRefusal } from "../refusal.ts";
import { type Control, Controls } from "./controls.ts";
import { text } from "./locales/text.ts";
import { Slip } from "./slip.ts";

/** What the betting needs from the screen around it. */
interface Surroundings {
  /** Whether something is in progress, such as a command, a deal or a shuffle. */
  isBusy(): boolean;
  lastStakes(): Stakes;
  /** Called after the player has tried to change the slip. */
  onChange(isAccepted: boolean): void;
  shuffle(button: HTMLElement): void;
}

/** The betting areas and controls with which the player puts a slip together, and deals it. */
export class Betting {
  readonly layout: Layout;
  readonly controls: Controls;
  readonly slip: Slip;
  readonly #rules: SoloRules;
  readonly #host: TableHost;
  readonly #screen: Surroundings;

  constructor(rules: SoloRules, host: TableHost, screen: Surroundings) {
    this.#rules = rules;
    this.#host = host;
    this.#screen = screen;
    this.slip = new Slip(rules, () => host.balance.value);
    this.layout = new Layout(rules, (bet) => this.#tap(bet));
    const select = (bet: string): void => {
      this.slip.selected = bet;
      this.drawControls();
    };
    this.controls = new Controls(rackChips(rules), (control, button) => this.#use(control, button), select);
  }

  drawControls(): void {
    const { stakes, selected, total } = this.slip;
    this.controls.allow((control) => {
      if (this.#screen.isBusy()) return false;
      if (control === "shuffle") return true;
      return control === "rebet" ? this.#screen.lastStakes().size > 0 : total > 0;
    });
    this.controls.showSelection(this.#rules, [...stakes.keys()], selected);
    for (const spot of this.layout.element.querySelectorAll<HTMLElement>(".spot")) {
      setAttributes(spot, { "data-selected": spot.dataset.bet === selected });
    }
  }

  /** Sends a move. A refusal is shown at the bet that it names, or else at the button. */
  async send(move: Move<SoloCommand>, button: Element, chips?: Stakes): Promise<void> {
    const problem = await this.#host.send(move, chips);
    if (problem) this.#refuse(problem, button);
  }

  #tap(bet: string): void {
    const before = this.slip.total;
    const picked = this.controls.rack.value;
    this.#change(() => this.slip.place(bet, picked), this.layout.element);
    if (this.slip.total > before) tellIfCapped(this.layout.areaOf(bet), picked, this.slip.total - before);
  }

  #change(change: () => Problem | undefined, at: Element): void {
    if (this.#screen.isBusy()) return;
    const problem = change();
    if (problem) this.#refuse(problem, at);
    else playSound("chip");
    this.#screen.onChange(!problem);
  }

  #use(control: Control, button: HTMLElement): void {
    const { slip } = this;
    const actions: Record<Control, () => unknown> = {
      deal: () => this.send({ type: "deal", bets: wireStakes(slip.stakes) }, button, slip.stakes),
      shuffle: () => this.#screen.shuffle(button),
      rebet: () => this.#change(() => slip.replace(this.#screen.lastStakes()), button),
      double: () => this.#change(() => slip.double(), button),
      clear: () => this.#change(() => slip.remove(), button),
      "double-one": () => this.#change(() => slip.double(slip.selected), button),
      "remove-one": () => this.#change(() => slip.remove(slip.selected), button),
    };
    actions[control]();
  }

  #refuse(problem: Problem, otherwise: Element): void {
    showRefusal(this.layout.reveal(problem.bet) ?? otherwise, explainRefusal(problem, text().refusals));
  }
}
