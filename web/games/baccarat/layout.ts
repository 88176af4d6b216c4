import "./layout.css";
import { type Child, div, html, screenReaderText, setAttributes, span } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { Spot } from "../../kit/spot.ts";
import { type Cents, cents, sum } from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import type { Stakes } from "../../model/stakes.ts";
import type { Crowd, SettledBet } from "../../wire.ts";
import { crowdOn } from "./crowd.ts";
import { text } from "./locales/text.ts";
import {
  type BetRules,
  betName,
  egalites,
  mainBets,
  offered,
  otherBets,
  pairBets,
  paysOf,
  paysOnSix,
} from "./table.ts";

/** The betting areas. The ten Egalité bets are in a drawer, whose handle shows their total. */
export class Layout {
  readonly element: HTMLElement;
  readonly #spots = new Map<string, Spot>();
  readonly #drawerHandle = new Spot("egalite", text().egalite, icon("up"), () =>
    this.#openDrawer(this.#drawer.hidden === true),
  );
  readonly #drawer: HTMLElement;
  /** The rows that the open drawer covers. */
  readonly #covered: HTMLElement[];

  constructor(rules: BetRules, tap: (bet: string) => void) {
    const spots = (bets: string[]): HTMLElement[] =>
      offered(rules, bets).map((bet) => {
        const spot = new Spot(bet, label(bet), pays(rules, bet), () => tap(bet));
        this.#spots.set(bet, spot);
        return spot.button;
      });
    this.#covered = [div("spots pairs", ...spots(pairBets)), div("spots main", ...spots(mainBets))];
    const lastRow = spots(otherBets);
    this.#drawer = div("drawer", html("p", {}, text().egaliteNote), ...spots(egalites));
    if (offered(rules, egalites).length > 0) {
      lastRow.splice(Math.ceil(lastRow.length / 2), 0, this.#drawerHandle.button);
    }
    this.element = div("layout", ...this.#covered, lastRow.length > 0 && div("spots others", ...lastRow), this.#drawer);
    setAttributes(this.element, { role: "group", "aria-label": words().wager });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#openDrawer(false);
    });
    this.#openDrawer(false);
  }

  areaOf(bet: string | undefined): Element | undefined {
    return this.#spots.get(bet ?? "")?.button;
  }

  /**
   * Returns a bet's area, so that a refusal can point at it. It opens or closes the drawer to make the area visible.
   */
  reveal(bet: string | undefined): Element | undefined {
    const button = this.areaOf(bet);
    if (button && !otherBets.includes(bet ?? "")) this.#openDrawer(this.#drawer.contains(button));
    return button;
  }

  show(phase: string, winning: string[], sideBetsOpen = true, closedBets: string[] = []): void {
    const open = phase === "betting";
    if (phase !== this.element.dataset.phase) this.#openDrawer(false);
    setAttributes(this.element, { "data-open": open, "data-phase": phase });

    const mark = (spot: Spot, closed: boolean, won: boolean): void => {
      setAttributes(spot.button, { "data-closed": closed, "data-won": won, "aria-disabled": String(!open || closed) });
    };
    for (const [bet, spot] of this.#spots) {
      const isClosed = closedBets.includes(bet) || (!sideBetsOpen && !mainBets.includes(bet));
      mark(spot, isClosed, winning.includes(bet));
    }
    const hasEgaliteWon = egalites.some((bet) => winning.includes(bet));
    mark(this.#drawerHandle, !sideBetsOpen, hasEgaliteWon);
    this.#drawerHandle.button.removeAttribute("aria-disabled");
  }

  showCrowd(crowd: Record<string, Crowd>): void {
    const allSides = sum(mainBets.map((bet) => cents(crowd[bet]?.amount)));
    for (const bet of mainBets) {
      const area = this.#spots.get(bet)?.button;
      area?.querySelector(".spot-crowd")?.remove();
      area?.append(crowdOn(crowd[bet], allSides));
    }
  }

  showStakes(stakes: Stakes, source?: Element): void {
    for (const [bet, spot] of this.#spots) spot.showStake(stakes.get(bet) ?? 0, source);
    this.#drawerHandle.showStake(sum(egalites.map((bet) => stakes.get(bet) ?? 0)));
  }

  /** Resolves once the chips have left the felt. */
  async settle(bets: SettledBet[], dealer: Element, balanceMeter: Element): Promise<void> {
    const returnedOn = (names: string[]): Cents =>
      sum(bets.filter(({ bet }) => names.includes(bet)).map((b) => cents(b.returned)));
    void this.#drawerHandle.settle(returnedOn(egalites), dealer, balanceMeter);
    await Promise.all(bets.map(({ bet }) => this.#spots.get(bet)?.settle(returnedOn([bet]), dealer, balanceMeter)));
  }

  #openDrawer(open: boolean): void {
    if (!open && this.#drawer.contains(document.activeElement)) this.#drawerHandle.button.focus();
    this.#drawer.hidden = !open;
    setAttributes(this.#drawerHandle.button, { "aria-expanded": String(open) });
    for (const row of this.#covered) row.inert = open;
    if (open && this.#drawerHandle.button.matches(":focus-visible")) this.#drawer.querySelector("button")?.focus();
  }
}

function label(bet: string): Child {
  return egalites.includes(bet)
    ? span("", screenReaderText(`${text().egalite} `), String(egalites.indexOf(bet)))
    : betName(bet);
}

function pays(rules: BetRules, bet: string): Child {
  const onSix = bet === "banker" && paysOnSix(rules);
  return span("", paysOf(rules, bet), onSix && html("small", {}, ` ${text().sixPays(onSix)}`));
}
