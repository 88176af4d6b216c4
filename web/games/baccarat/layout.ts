import "./layout.css";
import { div, html, setAttributes, setChildren } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { Spot } from "../../kit/spot.ts";
import { cents, sum } from "../../locales/format.ts";
import type { Chips } from "../../model/chips.ts";
import { winOf } from "../../model/win.ts";
import type { Crowd, SettledBet } from "../../wire.ts";
import { type AreasState, BettingAreas } from "./areas.ts";
import { egalites, mainBets, otherBets, pairBets } from "./bets.ts";
import { crowdOn } from "./crowd.ts";
import { text } from "./locales/text.ts";
import { type BetRules, offered } from "./table.ts";

/** All of a table's betting areas. The ten Egalité bets are in a drawer, whose handle shows their total. */
export class Layout extends BettingAreas {
  readonly #drawerHandle = new Spot("egalite", text().egalite, icon("up"), () =>
    this.#openDrawer(this.#drawer.hidden === true),
  );
  readonly #drawer: HTMLElement;
  /** The rows that the open drawer covers. */
  readonly #covered: HTMLElement[];

  constructor(rules: BetRules, tap: (bet: string) => void) {
    super("layout", rules, tap);
    const pairs = this.addAreas(pairBets);
    this.#covered = [div("spots pairs", ...pairs), div("spots main", ...this.addAreas(mainBets))];
    const lastRow = this.addAreas(otherBets);
    this.#drawer = div("drawer", html("p", {}, text().egaliteNote), ...this.addAreas(egalites));
    if (offered(rules, egalites).length > 0) {
      lastRow.splice(Math.ceil(lastRow.length / 2), 0, this.#drawerHandle.button);
    }
    setChildren(this.element, ...this.#covered, lastRow.length > 0 && div("spots others", ...lastRow), this.#drawer);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#openDrawer(false);
    });
    this.#openDrawer(false);
  }

  /** It opens or closes the drawer to make the area visible. */
  override reveal(bet: string | undefined): Element | undefined {
    const button = this.areaOf(bet);
    if (button && !otherBets.includes(bet ?? "")) this.#openDrawer(this.#drawer.contains(button));
    return button;
  }

  override show(state: AreasState): void {
    if (state.phase !== this.element.dataset.phase) this.#openDrawer(false);
    super.show(state);
    const hasWon = egalites.some((bet) => state.winning.includes(bet));
    setAttributes(this.#drawerHandle.button, { "data-closed": egalites.every(state.isClosed), "data-won": hasWon });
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
    const inDrawer = (stakes: Chips["accepted"]): number => sum(egalites.map((bet) => stakes.get(bet) ?? 0));
    this.#drawerHandle.showStake(inDrawer(chips.accepted), inDrawer(chips.unanswered));
  }

  override settle(bets: SettledBet[], dealer: Element, balanceMeter: Element): void {
    super.settle(bets, dealer, balanceMeter);
    const { staked, returned } = winOf(bets.filter(({ bet }) => egalites.includes(bet)));
    if (staked > 0) void this.#drawerHandle.settle(staked, returned, dealer, balanceMeter);
  }

  override clearLeaving(): void {
    super.clearLeaving();
    this.#drawerHandle.clearLeaving();
  }

  #openDrawer(open: boolean): void {
    if (!open && this.#drawer.contains(document.activeElement)) this.#drawerHandle.button.focus();
    this.#drawer.hidden = !open;
    setAttributes(this.#drawerHandle.button, { "aria-expanded": String(open) });
    for (const row of this.#covered) row.inert = open;
    if (open && this.#drawerHandle.button.matches(":focus-visible")) this.#drawer.querySelector("button")?.focus();
  }
}
