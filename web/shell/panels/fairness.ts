import "./fairness.css";
import { type Child, html, section, span, write } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { openPanel } from "../../kit/panel.ts";
import { noteCommitments } from "../../kit/proof/seen.ts";
import { words } from "../../locales/words.ts";

/** The start of the commitment in play, which is always on screen and opens the whole of it. */
export class Seal {
  readonly button: HTMLButtonElement;
  readonly #digits = html("code");

  constructor(open: () => void) {
    const label = span("meter-label", icon("shield"), span("seal-name", words().fairness.title));
    this.button = html(
      "button",
      { type: "button", class: "meter seal", hidden: true, onclick: open },
      label,
      this.#digits,
    );
  }

  show(commitments: (string | undefined)[]): void {
    const known = commitments.filter((commitment) => commitment !== undefined);
    noteCommitments(known);
    this.button.hidden = known.length === 0;
    write(this.#digits, known[0]?.slice(0, 6) ?? "");
  }
}

/** Opens what a game says of its commitments, and what they are worth. */
export function openFairness(own: Child[]): void {
  const text = words().fairness;
  openPanel(text.title, ...own, section(text.checkTitle, text.how), section(text.limitsTitle, ...text.limits));
}
