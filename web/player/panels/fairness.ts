import "./fairness.css";
import type { Place, Proof } from "../../games/game.ts";
import { div, fill, html, section, span, write } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { openPanel } from "../../kit/panel.ts";
import { words } from "../../locales/words.ts";
import { noteSighting } from "../../model/proof/seen.ts";
import type { Table } from "../../wire.ts";

/** The start of the commitment in play, which is always on screen. It opens the whole, and what it is worth. */
export class Seal {
  readonly button: HTMLButtonElement;
  readonly #digits = html("code");
  readonly #own = div("fairness-own");
  readonly #proof: Proof;
  readonly #place: Place;
  #table: Table | undefined;

  constructor(proof: Proof, place: Place) {
    this.#proof = proof;
    this.#place = place;
    const text = words().fairness;
    const onclick = (): void => {
      this.#explain();
      openPanel(text.title, this.#own, section(text.checkTitle, text.how), section(text.limitsTitle, ...text.limits));
    };
    const label = span("meter-label", icon("shield"), span("seal-name", text.title));
    this.button = html("button", { type: "button", class: "meter seal", hidden: true, onclick }, label, this.#digits);
  }

  show(table: Table): void {
    const { commitment = "", player_seed = "" } = this.#proof.promised(table);
    const changed = this.#table && this.#proof.promised(this.#table).commitment !== commitment;
    this.#table = table;
    this.button.hidden = !commitment;
    write(this.#digits, commitment.slice(0, 6));
    if (commitment) noteSighting({ commitment, playerSeed: player_seed });
    if (changed && this.#own.isConnected) this.#explain();
  }

  #explain(): void {
    if (this.#table) fill(this.#own, ...this.#proof.explain(this.#table, this.#place));
  }
}
