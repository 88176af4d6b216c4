import "./screen.css";
import "./video.css";
import { div } from "../../kit/dom.ts";
import type { StudioPicture } from "../../kit/picture.ts";
import { RoadsBoard } from "../../kit/roads/board.ts";
import { playSound, speak } from "../../kit/sound.ts";
import { ChipRack, chipTray } from "../../kit/tray.ts";
import type { TableModel } from "../../model/table.ts";
import type { LiveRules } from "../../wire.ts";
import type { Screen, TableHost } from "../game.ts";
import { Betting } from "./betting.ts";
import { callOf, handsInWords } from "./calls.ts";
import { Layout } from "./layout.ts";
import { LiveStage } from "./live-stage.ts";
import { text } from "./locales/text.ts";
import { asLiveModel, shownTable } from "./model.ts";
import { type LiveTable, rackChips } from "./table.ts";

const soundOfPhase = { betting: "open", dealing: "close", shuffling: "shuffle", void: "close" } as const;

export class BaccaratScreen extends HTMLElement implements Screen {
  readonly #host: TableHost;
  readonly #picture: StudioPicture;
  readonly #stage = new LiveStage();
  readonly #roads = new RoadsBoard();
  readonly #betting: Betting<Layout>;

  constructor(rules: LiveRules, host: TableHost, picture: StudioPicture) {
    super();
    this.className = "baccarat-table";
    this.#host = host;
    this.#picture = picture;
    const rack = new ChipRack(rackChips(rules));
    this.#betting = new Betting(
      host,
      () => rack,
      (tap) => new Layout(rules, tap),
    );
    const { areas, buttons } = this.#betting;
    this.append(div("felt"), picture.element, this.#stage.element, areas.element, chipTray(rack, buttons), this.#roads);
  }

  play(from: TableModel, to: TableModel): Promise<void> {
    return this.#stage.animate(asLiveModel(from), asLiveModel(to), this.#picture.isLive);
  }

  render(shown: TableModel, shownBefore: TableModel | undefined, isQuiet: boolean): void {
    const model = asLiveModel(shown);
    const before = shownBefore && asLiveModel(shownBefore);
    const { view } = model.table;
    this.#picture.showSqueeze(view.next.squeeze === true);
    this.#stage.render(model, isQuiet);
    this.#roads.show([view.roads, ...view.past_shoes.map((shoe) => shoe.roads)]);
    this.#callOut(shownTable(model), before && shownTable(before), isQuiet);
    this.#betting.render(model, before, isQuiet, this.#stage.dealer);
    this.#betting.areas.showCrowd(view.crowd);
  }

  /** Says what has changed, to screen readers and in the dealer's voice. */
  #callOut(table: LiveTable, before: LiveTable | undefined, isQuiet: boolean): void {
    const say = (call: string): void => {
      this.#host.announce(call);
      if (!isQuiet && table.automatic) speak(call);
    };
    const { corrected } = table.floor;
    const isCorrected = corrected?.round === table.round && corrected.at !== before?.floor.corrected?.at;
    if (table.round !== before?.round || table.phase !== before.phase || isCorrected) {
      if (table.phase === "paid") this.#host.announce(handsInWords(table.view));
      say(callOf(table));
      if (!isQuiet && table.phase in soundOfPhase) playSound(soundOfPhase[table.phase as keyof typeof soundOfPhase]);
    } else if (table.view.shoe.cut_card_out && !before.view.shoe.cut_card_out) {
      say(text().cutCardCall);
    } else if (table.view.taken_back.length > before.view.taken_back.length) {
      say(text().takenBackCall);
    }
  }
}

customElements.define("baccarat-screen", BaccaratScreen);
