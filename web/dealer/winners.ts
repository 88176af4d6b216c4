import { div, html, setChildren, span } from "../kit/dom.ts";
import { playerTag } from "../kit/tag.ts";
import { cents, moneyIn } from "../locales/format.ts";
import { get } from "../net/api.ts";
import type { RoundPlayer, RoundPlayers } from "../wire.ts";
import { text } from "./locales/text.ts";

/**
 * Lists the winners of the last paid round, for the dealer to congratulate. A supervisor sees all of its players, with
 * their ids.
 */
export class Winners {
  readonly element: HTMLElement;
  readonly #list = html("div", { class: "winners-list", tabindex: 0, role: "group", "aria-label": text().winners });
  readonly #forSupervisor: boolean;
  #shown = "";

  constructor(forSupervisor: boolean) {
    this.#forSupervisor = forSupervisor;
    this.element = html(
      "section",
      { class: "winners" },
      html("h2", {}, forSupervisor ? text().roundsPlayers : text().winners),
      this.#list,
    );
  }

  async show(round: string, correctedAt = ""): Promise<void> {
    const wanted = round + correctedAt;
    const isBeforeFirstRound = /\.(0|-1)$/.test(round);
    if (wanted === this.#shown || isBeforeFirstRound) return;
    this.#shown = wanted;

    const answer = await get<RoundPlayers>(`/rounds/${round}/players`).catch(() => undefined);
    if (wanted !== this.#shown) return;
    if (!answer) {
      // The dealer must not congratulate an earlier round's winners. The table's next update makes another attempt.
      this.#shown = "";
      setChildren(this.#list);
      return;
    }
    const more = answer.count - answer.players.length;
    setChildren(
      this.#list,
      ...answer.players.map((player) => this.#line(player)),
      answer.count === 0 && text().nobody,
      more > 0 && `+ ${more}`,
    );
  }

  #line({ player, nickname, tag, returned, denomination }: RoundPlayer): HTMLElement {
    const number = this.#forSupervisor && span("player-number", `(${player})`);
    return div(
      "",
      html("bdi", {}, nickname),
      playerTag(tag),
      number,
      html("b", {}, moneyIn(cents(returned), denomination?.currency)),
    );
  }
}
