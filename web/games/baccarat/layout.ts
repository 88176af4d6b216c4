import "./layout.css";
import { div, html, setChildren } from "../../kit/dom.ts";
import { cents, sum } from "../../locales/format.ts";
import { type Chips, noChips } from "../../model/chips.ts";
import type { Crowd, SettledBet } from "../../wire.ts";
import { type AreasState, BettingAreas } from "./areas.ts";
import { arrange, narrowRow } from "./arrangement.ts";
import { mainBets } from "./bets.ts";
import { crowdOn } from "./crowd.ts";
import { Drawer } from "./drawer.ts";
import { text } from "./locales/text.ts";
import { type BetRules, isPlainEgalite, offered } from "./table.ts";

/** A wide layout gives each area in a row at least this many pixels. */
const areaWidth = 130;
const widestRow = 8;

/** All of a table's betting areas. The Egalité bets are in one drawer, and any others that have no room in a second. */
export class Layout extends BettingAreas {
  readonly #above = div("spots pairs");
  readonly #main = div("spots main");
  readonly #below = div("spots others");
  readonly #egalite: Drawer = new Drawer("egalite", text().egalite, () => this.#toggle(this.#egalite));
  readonly #more: Drawer = new Drawer("more", text().moreBets, () => this.#toggle(this.#more));
  readonly #drawers = [this.#egalite, this.#more];
  /** The side bets outside the Egalité drawer. */
  readonly #sideBets: string[];
  /** The bets of the upper and the lower row as JSON, to tell whether a resize has changed them. */
  #arranged = "";
  /** The latest state and chips are kept, because a drawer's handle is drawn again when a resize changes its bets. */
  #state: AreasState | undefined;
  #chips: Chips = noChips;

  constructor(rules: BetRules, tap: (bet: string) => void) {
    super("layout", rules, tap);
    const egalites = offered(rules).filter((bet) => isPlainEgalite(rules, bet));
    this.#sideBets = offered(rules).filter((bet) => !mainBets.includes(bet) && !egalites.includes(bet));
    setChildren(this.#main, ...this.addAreas(mainBets));
    this.#egalite.fill(egalites, html("p", {}, text().egaliteNote), ...this.addAreas(egalites));
    this.addAreas(this.#sideBets);
    this.#arrange(narrowRow);
    const rows = [this.#above, this.#main, this.#below].filter((row) => row.hasChildNodes());
    setChildren(this.element, ...rows, ...this.#drawers.map((drawer) => drawer.element));
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#open(undefined);
    });
    new ResizeObserver(() => {
      this.#arrange(Math.min(Math.max(Math.floor(this.element.clientWidth / areaWidth), narrowRow), widestRow));
    }).observe(this.element);
  }

  /** Returns a bet's area, after opening the drawer that holds it or closing the one that covers it. */
  override reveal(bet: string | undefined): Element | undefined {
    const button = this.areaOf(bet);
    if (!button || this.#below.contains(button)) return button;
    const drawer = this.#drawers.find((each) => each.element.contains(button));
    this.#open(drawer);
    if (drawer) button.scrollIntoView({ block: "nearest" });
    return button;
  }

  override show(state: AreasState): void {
    if (state.phase !== this.element.dataset.phase) this.#open(undefined);
    super.show(state);
    this.#state = state;
    for (const drawer of this.#drawers) drawer.show(state);
  }

  showCrowd(crowd: Record<string, Crowd>): void {
    const allSides = sum(mainBets.map((bet) => cents(crowd[bet]?.amount)));
    for (const bet of mainBets) {
      const area = this.areaOf(bet);
      area?.querySelector(".spot-crowd")?.remove();
      area?.append(crowdOn(crowd[bet], allSides));
    }
  }

  override showChips(chips: Chips, source?: Element): void {
    super.showChips(chips, source);
    this.#chips = chips;
    for (const drawer of this.#drawers) drawer.showChips(chips);
  }

  override settle(bets: SettledBet[], dealer: Element, balanceMeter: Element): void {
    super.settle(bets, dealer, balanceMeter);
    for (const drawer of this.#drawers) drawer.settle(bets, dealer, balanceMeter);
  }

  override clearLeaving(): void {
    super.clearLeaving();
    for (const drawer of this.#drawers) drawer.handle.clearLeaving();
  }

  #arrange(perRow: number): void {
    const { above, below, more } = arrange(this.#sideBets, !this.#egalite.isEmpty, perRow);
    // Moving an area takes the keyboard focus from it, so nothing is moved without need.
    const arranged = JSON.stringify([above, below]);
    if (arranged === this.#arranged) return;
    this.#arranged = arranged;
    const areasOf = (bets: string[]): Element[] => bets.flatMap((bet) => this.areaOf(bet) ?? []);
    this.#open(undefined);
    this.#more.fill(more, ...areasOf(more));
    const lastRow = areasOf(below);
    const handles = this.#drawers.filter((drawer) => !drawer.isEmpty).map((drawer) => drawer.handle.button);
    lastRow.splice(Math.ceil(lastRow.length / 2), 0, ...handles);
    setChildren(this.#above, ...areasOf(above));
    setChildren(this.#below, ...lastRow);
    if (this.#state) this.#more.show(this.#state);
    this.#more.showChips(this.#chips);
  }

  #toggle(drawer: Drawer): void {
    this.#open(drawer.isOpen ? undefined : drawer);
  }

  /** Opens one drawer and closes the other, or closes both. An open drawer covers all rows but the last. */
  #open(wanted: Drawer | undefined): void {
    for (const drawer of this.#drawers) {
      if (drawer.isOpen !== (drawer === wanted)) drawer.setOpen(drawer === wanted);
    }
    this.#above.inert = wanted !== undefined;
    this.#main.inert = wanted !== undefined;
  }
}
