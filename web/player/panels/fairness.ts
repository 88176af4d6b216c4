import "./fairness.css";
import type { Proof, TableHost } from "../../games/game.ts";
import { div, html, section, setChildren, setText, span } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { openPanel } from "../../kit/panel.ts";
import { words } from "../../locales/words.ts";
import { recordSighting } from "../../model/proof/seen.ts";
import type { Table } from "../../wire.ts";

/**
 * The Fairness button, which always shows the first digits of the current commitment. It opens a panel with the whole
 * commitment, and with what it does and does not prove.
 */
export class FairnessButton {
  readonly button: HTMLButtonElement;
  readonly #digits = html("code");
  readonly #gameSections = div("fairness-own");
  readonly #proof: Proof;
  readonly #host: TableHost;
  #table: Table | undefined;

  constructor(proof: Proof, host: TableHost) {
    this.#proof = proof;
    this.#host = host;
    const text = words().fairness;
    const onclick = (): void => {
      this.#explain();
      openPanel(
        text.title,
        this.#gameSections,
        section(text.checkTitle, text.how),
        section(text.limitsTitle, ...text.limits),
      );
    };
    const label = span("meter-label", icon("shield"), span("seal-name", text.title));
    this.button = html("button", { type: "button", class: "meter seal", hidden: true, onclick }, label, this.#digits);
  }

  show(table: Table): void {
    const { commitment = "", player_seed = "" } = this.#proof.currentCommitment(table);
    const changed = this.#table && this.#proof.currentCommitment(this.#table).commitment !== commitment;
    this.#table = table;
    this.button.hidden = !commitment;
    setText(this.#digits, commitment.slice(0, 6));
    if (commitment) recordSighting({ commitment, playerSeed: player_seed });
    if (changed && this.#gameSections.isConnected) this.#explain();
  }

  #explain(): void {
    if (this.#table) setChildren(this.#gameSections, ...this.#proof.explain(this.#table, this.#host));
  }
}
