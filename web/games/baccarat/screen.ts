import "./screen.css";
import "./video.css";
import { div } from "../../kit/dom.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { winOf } from "../../model/win.ts";
import type { LivePlayerView, LiveRules, SettledBet, Table } from "../../wire.ts";
import type { Screen, TableHost } from "../game.ts";
import { Betting } from "./betting.ts";
import { callOf, handsInWords } from "./calls.ts";
import { text } from "./locales/text.ts";
import { announceWin } from "./plaque.ts";
import { Stage } from "./stage.ts";
import { asLiveTable, type LiveTable } from "./table.ts";

const soundOfPhase = { betting: "open", dealing: "close", shuffling: "shuffle", void: "close" } as const;

export class BaccaratScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #stage = new Stage();
  readonly #roads = new RoadsBoard();
  readonly #betting: Betting;
  #table: LiveTable | undefined;
  #settled = false;

  constructor(rules: LiveRules, host: TableHost) {
    super();
    this.className = "baccarat-table";
    this.#host = host;
    this.#betting = new Betting(rules, host);
    this.append(
      div("felt"),
      host.picture.element,
      this.#stage.element,
      this.#betting.layout.element,
      this.#betting.tray,
      this.#roads,
    );
  }

  async show(shown: Table, skipAnimation: boolean): Promise<void> {
    const table = asLiveTable(shown);
    const before = this.#table;
    const { view } = table;
    const newRound = table.round !== before?.round || view.shoe.number !== before.view.shoe.number;
    const { corrected } = table.floor;
    const isCorrected = corrected?.round === table.round && corrected.at !== before?.floor.corrected?.at;
    this.#table = table;
    if (newRound || isCorrected) this.#settled = false;
    if (isCorrected) this.#stage.win.show([]);
    this.#host.picture.showSqueeze(view.next.squeeze === true);
    // The betting areas show the winning bets, so in the paid phase they wait for the cards. In other phases they
    // update first, so that betting opens and closes on time.
    if (table.phase !== "paid") this.#betting.show(table, newRound);
    await this.#stage.show(table, newRound, skipAnimation, this.#host.picture.isLive);
    if (table.phase === "paid") this.#betting.show(table, newRound);
    this.#roads.show([view.roads, ...view.past_shoes.map((shoe) => shoe.roads)]);
    if (newRound || isCorrected || table.phase !== before?.phase) this.#call(table, skipAnimation);
    else if (view.shoe.cut_card_out && !before.view.shoe.cut_card_out) this.#say(text().cutCardCall, skipAnimation);
    else if (view.taken_back.length > before.view.taken_back.length) this.#say(text().takenBackCall, skipAnimation);
  }

  showOwn(own: unknown, skipAnimation: boolean): void {
    const you = own as LivePlayerView | undefined;
    if (you?.settled && this.#settled) return;
    const settled = you?.settled ?? [];
    this.#betting.showOwn(you, settled.length ? winOf(settled).meterAmount : undefined, skipAnimation);
    if (settled.length === 0) return;
    this.#settled = true;
    this.#showSettlement(settled, skipAnimation);
  }

  #showSettlement(settled: SettledBet[], skipAnimation: boolean): void {
    void this.#betting.layout.settle(settled, this.#stage.dealer, this.#host.balanceMeter);
    // A voided round shows its reason in this place.
    if (this.#table?.phase === "paid") this.#stage.win.show(settled);
    announceWin(settled, this.#host, skipAnimation);
  }

  #call(table: LiveTable, isSilent: boolean): void {
    if (table.phase === "paid") this.#host.announce(handsInWords(table.view));
    this.#say(callOf(table), isSilent);
    if (!isSilent && table.phase in soundOfPhase) playSound(soundOfPhase[table.phase as keyof typeof soundOfPhase]);
  }

  #say(call: string, isSilent: boolean): void {
    this.#host.announce(call);
    if (!isSilent && this.#table?.automatic) speak(call);
  }
}

customElements.define("baccarat-screen", BaccaratScreen);
