import "./footer.css";
import { div, html, setText } from "../kit/dom.ts";
import { type Cents, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Session } from "../net/session.ts";
import { balanceMeter, legalNotice, meter } from "./frame.ts";
import { playtime } from "./playtime.ts";

/** The foot of a page with tables: the meters, the notice, and the announcements for screen readers. */
export class Footer {
  readonly element: HTMLElement;
  readonly meters: HTMLElement;
  readonly balanceMeter: HTMLElement;
  readonly #bet = meter("bet", words().bet);
  readonly #win = meter("win", words().win);
  readonly #announcer = html("div", { class: "unseen", "aria-live": "polite" });

  constructor(session: Session, until: AbortSignal) {
    this.balanceMeter = balanceMeter(session, until);
    const played = session.playerId !== 0 && playtime(session, until);
    this.meters = div("meters", this.balanceMeter, this.#bet.element, this.#win.element, played);
    this.element = html("footer", { class: "table-foot" }, this.meters, legalNotice(session), this.#announcer);
    this.showMeters(0, 0);
  }

  showMeters(bet: Cents, win: Cents): void {
    setText(this.#bet.value, money(bet));
    setText(this.#win.value, money(win));
    this.#win.value.classList.toggle("good", win > 0);
  }

  /** The last few announcements stay in the DOM, so that a new one does not cut off the one before. */
  announce(text: string): void {
    this.#announcer.append(html("p", {}, text));
    if (this.#announcer.childElementCount > 4) this.#announcer.firstElementChild?.remove();
  }
}
