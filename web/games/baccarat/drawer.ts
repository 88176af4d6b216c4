import "./drawer.css";
import { type Child, div, setAttributes, setChildren } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { Spot } from "../../kit/spot.ts";
import { sum } from "../../locales/format.ts";
import type { Chips } from "../../model/chips.ts";
import { winOf } from "../../model/win.ts";
import type { SettledBet } from "../../wire.ts";
import type { AreasState } from "./areas.ts";

/** Betting areas that have no room on the felt. A handle on the felt opens them, and shows their total. */
export class Drawer {
  readonly element: HTMLElement;
  readonly handle: Spot;
  #bets: string[] = [];

  constructor(kind: "egalite" | "more", title: string, toggle: () => void) {
    this.element = div(`drawer ${kind}-drawer`);
    this.handle = new Spot(kind, title, icon("up"), toggle);
    this.setOpen(false);
  }

  get isOpen(): boolean {
    return this.element.hidden === false;
  }

  get isEmpty(): boolean {
    return this.#bets.length === 0;
  }

  holds(bet: string): boolean {
    return this.#bets.includes(bet);
  }

  fill(bets: string[], ...content: Child[]): void {
    this.#bets = bets;
    setChildren(this.element, ...content);
  }

  setOpen(open: boolean): void {
    const { button } = this.handle;
    if (!open && this.element.contains(document.activeElement)) button.focus();
    this.element.hidden = !open;
    setAttributes(button, { "aria-expanded": String(open) });
    if (open && button.matches(":focus-visible")) this.element.querySelector("button")?.focus();
  }

  show({ winning, isClosed }: AreasState): void {
    const hasWon = winning.some((bet) => this.holds(bet));
    setAttributes(this.handle.button, { "data-closed": this.#bets.every(isClosed), "data-won": hasWon });
  }

  showChips(chips: Chips): void {
    const inside = (stakes: Chips["accepted"]): number => sum(this.#bets.map((bet) => stakes.get(bet) ?? 0));
    this.handle.showStake(inside(chips.accepted), inside(chips.unanswered));
  }

  settle(bets: SettledBet[], dealer: Element, balanceMeter: Element): void {
    const { staked, returned } = winOf(bets.filter(({ bet }) => this.holds(bet)));
    if (staked > 0) void this.handle.settle(staked, returned, dealer, balanceMeter);
  }
}
