import "./screen.css";
import "./video.css";
import { div } from "../../kit/dom.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { play, speak } from "../../kit/sound.ts";
import { winOf } from "../../model/win.ts";
import type { LivePlayerView, LiveRules, SettledBet, Table } from "../../wire.ts";
import type { Place, Screen } from "../game.ts";
import { callOf, handsInWords } from "./calls.ts";
import { text } from "./locales/text.ts";
import { announceWin } from "./plaque.ts";
import { Stage } from "./stage.ts";
import { type LiveTable, live } from "./table.ts";
import { Wager } from "./wager.ts";

const soundOfPhase = { betting: "open", dealing: "close", shuffling: "shuffle", void: "close" } as const;

export class BaccaratScreen extends HTMLElement implements Screen {
  readonly #place: Place;
  readonly #stage = new Stage();
  readonly #roads = new RoadsBoard();
  readonly #wager: Wager;
  #table: LiveTable | undefined;
  #settled = false;

  constructor(rules: LiveRules, place: Place) {
    super();
    this.className = "baccarat-table";
    this.#place = place;
    this.#wager = new Wager(rules, place);
    this.append(
      div("felt"),
      place.picture.element,
      this.#stage.element,
      this.#wager.layout.element,
      this.#wager.tray,
      this.#roads,
    );
  }

  async show(shown: Table, atOnce: boolean): Promise<void> {
    const [table, before] = [live(shown), this.#table];
    const { view } = table;
    const newRound = table.round !== before?.round || view.shoe.number !== before.view.shoe.number;
    const { corrected } = table.floor;
    const isCorrected = corrected?.round === table.round && corrected.at !== before?.floor.corrected?.at;
    this.#table = table;
    this.#settled &&= !newRound && !isCorrected;
    if (isCorrected) this.#stage.win.show([]);
    this.#place.picture.showSqueeze(view.next.squeeze === true);
    // Nothing may give the result away before the cards have, but betting opens and closes without waiting for them.
    if (table.phase !== "paid") this.#wager.show(table, newRound);
    await this.#stage.show(table, newRound, atOnce, this.#place.picture.isLive);
    if (table.phase === "paid") this.#wager.show(table, newRound);
    this.#roads.show([view.roads, ...view.past_shoes.map((shoe) => shoe.roads)]);
    if (newRound || isCorrected || table.phase !== before?.phase) this.#call(table, atOnce);
    else if (view.shoe.cut_card_out && !before.view.shoe.cut_card_out) this.#say(text().cutCardCall, atOnce);
    else if (view.taken_back.length > before.view.taken_back.length) this.#say(text().takenBackCall, atOnce);
  }

  showOwn(own: unknown, atOnce: boolean): void {
    const you = own as LivePlayerView | undefined;
    if (you?.settled && this.#settled) return;
    const settled = you?.settled ?? [];
    this.#wager.showOwn(you, settled.length ? winOf(settled).metered : undefined, atOnce);
    if (settled.length === 0) return;
    this.#settled = true;
    this.#showSettlement(settled, atOnce);
  }

  #showSettlement(settled: SettledBet[], atOnce: boolean): void {
    void this.#wager.layout.settle(settled, this.#stage.dealer, this.#place.purse);
    // A voided round shows its reason in this place.
    if (this.#table?.phase === "paid") this.#stage.win.show(settled);
    announceWin(settled, this.#place, atOnce);
  }

  #call(table: LiveTable, quietly: boolean): void {
    if (table.phase === "paid") this.#place.announce(handsInWords(table.view));
    this.#say(callOf(table), quietly);
    if (!quietly && table.phase in soundOfPhase) play(soundOfPhase[table.phase as keyof typeof soundOfPhase]);
  }

  #say(call: string, quietly: boolean): void {
    this.#place.announce(call);
    if (!quietly && this.#table?.automatic) speak(call);
  }
}

customElements.define("baccarat-screen", BaccaratScreen);
