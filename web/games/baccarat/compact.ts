import "./compact.css";
import { BetCountdown } from "../../kit/countdown.ts";
import { div, setAttributes, setChildren, setText, span } from "../../kit/dom.ts";
import { drawBigRoad } from "../../kit/roads/board.ts";
import { Road } from "../../kit/roads/road.ts";
import type { ChipRack } from "../../kit/tray.ts";
import { parseRound } from "../../model/roads.ts";
import { hasRoundEnded, type TableModel } from "../../model/table.ts";
import type { LiveRules } from "../../wire.ts";
import type { Screen, TableHost } from "../game.ts";
import { BettingAreas } from "./areas.ts";
import { Betting } from "./betting.ts";
import { callOf } from "./calls.ts";
import { Hands } from "./hands.ts";
import { asLiveModel, isNewDeal, ownBets, shownTable } from "./model.ts";
import { WinPlaque } from "./plaque.ts";

/** The bets that a compact table offers. For the other side bets, the player must open the whole table. */
const bets = ["player-pair", "player", "tie", "banker", "banker-pair"];

/** A live table beside others: its cards, countdown and Big Road, and the usual bets. It does not speak or tick. */
export class CompactScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #hands = new Hands(true);
  readonly #countdown = new BetCountdown({ isSilent: true });
  readonly #call = span("compact-call");
  readonly #win = new WinPlaque();
  readonly #road = new Road();
  readonly #betting: Betting<BettingAreas>;

  constructor(rules: LiveRules, host: TableHost, rack: () => ChipRack) {
    super();
    this.#host = host;
    this.#betting = new Betting(host, rack, (tap) => new BettingAreas("compact-areas", rules, tap));
    const { areas, buttons } = this.#betting;
    const hands = this.#hands;
    this.append(
      div("compact-stage", hands.holder, hands.shoe, div("hands", ...hands.elements), this.#countdown),
      div("compact-road road-paper", this.#road.element),
      div("compact-calls", this.#call, this.#win.element),
      div("compact-buttons", buttons.undo, buttons.double, buttons.rebet),
      setChildren(areas.element, ...areas.addAreas(bets)),
    );
  }

  async play(from: TableModel, to: TableModel): Promise<void> {
    const { view, rules } = asLiveModel(to).table;
    if (isNewDeal(asLiveModel(from), asLiveModel(to))) void this.#hands.sweep();
    await this.#hands.deal(view, 1000 * rules.squeeze_seconds);
  }

  render(shown: TableModel, shownBefore: TableModel | undefined, isQuiet: boolean): void {
    const model = asLiveModel(shown);
    const before = shownBefore && asLiveModel(shownBefore);
    const table = shownTable(model);
    const { view, phase } = table;
    setAttributes(this, { "data-phase": phase });
    this.#countdown.run(table.closes_at, table.rules.betting_seconds);
    this.#hands.draw(view, view.result.winner);
    setAttributes(this.#call, { "data-winner": view.result.winner });
    setText(this.#call, callOf(table));
    this.#win.show(ownBets(model).settled ?? []);
    if (view.roads !== before?.table.view.roads) drawBigRoad(this.#road, view.roads.map(parseRound));
    // With eight tables, announcing every call would be too much for a screen reader.
    // It is told only the results of rounds in which the player has a bet.
    const hasEnded = phase !== before?.table.phase && hasRoundEnded(table);
    if (hasEnded && Object.keys(ownBets(model).bets).length > 0) this.#host.announce(callOf(table));
    this.#betting.render(model, before, isQuiet, this.#hands.holder);
  }
}

customElements.define("compact-baccarat", CompactScreen);
