import "./jackpot.css";
import { type Cents, cents, dateTime, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Signal } from "../model/signal.ts";
import type { Jackpot, JackpotWinner } from "../wire.ts";
import { DisposableElement } from "./disposable.ts";
import { html, section, setAttributes, setChildren, setText, span, svg } from "./dom.ts";
import { animate, countUp } from "./motion.ts";
import { openPanel } from "./panel.ts";
import { pip, type Suit } from "./suits.ts";
import { playerTag } from "./tag.ts";

export type Level = JackpotWinner["level"];

/** Lowest first. */
export const levels: Level[] = ["clubs", "diamonds", "hearts", "spades"];

/** The jackpot before it has arrived. */
export const noJackpot: Jackpot = { version: 0, pools: {}, winners: [] };

export const suitOf = (level: Level): Suit => level.charAt(0).toUpperCase() as Suit;

export const levelName = (level: Level): string => words().jackpot.levels[level];

const levelSign = (level: Level): SVGElement =>
  svg(
    "svg",
    { class: "level-sign", viewBox: "-16 -16 32 32", role: "img", "aria-label": levelName(level), "data-level": level },
    svg("circle", { r: 15 }),
    pip(suitOf(level), 0, 0, 19),
  );

/** Shows the four jackpot pools as they grow and are won. A click opens the list of winners. */
export class JackpotMeters extends DisposableElement {
  readonly #jackpot: Signal<Jackpot>;
  readonly #meters = levels.map((level) => {
    const value = span("pool-value");
    const element = span("pool", levelSign(level), span("pool-name", levelName(level)), value);
    setAttributes(element, { "data-level": level });
    return { level, value, element, shown: undefined as Cents | undefined };
  });

  constructor(jackpot: Signal<Jackpot>) {
    super();
    this.#jackpot = jackpot;
    const { title, about, winners } = words().jackpot;
    const onclick = (): unknown =>
      openPanel(title, html("p", {}, about), section(winners, new JackpotWinners(jackpot)));
    this.append(html("button", { type: "button", title, onclick }, ...this.#meters.map((meter) => meter.element)));
  }

  connectedCallback(): void {
    this.#jackpot.watch(({ pools }) => {
      for (const meter of this.#meters) {
        if (pools[meter.level] === undefined) continue;
        const before = meter.shown;
        const now = cents(pools[meter.level]);
        meter.shown = now;
        const show = (amount: Cents): void => {
          // A newer amount may have started its own count meanwhile.
          if (meter.shown === now) setText(meter.value, money(amount));
        };
        void countUp(Math.min(before ?? now, now), now, 450, show);
        if (before !== undefined && now < before) {
          void animate(meter.element, [{ filter: "brightness(2.5)" }, {}], 1500);
        }
      }
    }, this.removed);
  }

  /** Shows how many cards of each suit the bonus game has turned. Without `turned`, it hides those counts. */
  showMatches(turned?: Level[]): void {
    for (const { level, element } of this.#meters) {
      setAttributes(element, { "data-matches": turned?.filter((suit) => suit === level).length });
    }
  }
}

/** Who has won lately, newest first. */
export class JackpotWinners extends DisposableElement {
  readonly #jackpot: Signal<Jackpot>;
  readonly #most: number | undefined;

  constructor(jackpot: Signal<Jackpot>, most?: number) {
    super();
    this.#jackpot = jackpot;
    this.#most = most;
  }

  connectedCallback(): void {
    const line = ({ level, nickname, tag, at, amount }: JackpotWinner): HTMLElement =>
      html(
        "li",
        {},
        levelSign(level),
        html("bdi", {}, nickname),
        playerTag(tag),
        html("time", {}, dateTime(at, "short")),
        html("b", {}, money(cents(amount))),
      );
    this.#jackpot.watch(({ winners }) => {
      const lines = winners.slice(0, this.#most).map(line);
      setChildren(this, lines.length ? html("ul", {}, ...lines) : html("p", {}, words().jackpot.noWinners));
    }, this.removed);
  }
}

customElements.define("jackpot-meters", JackpotMeters);
customElements.define("jackpot-winners", JackpotWinners);
