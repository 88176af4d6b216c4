import "./pages.css";
import { games, titleOf } from "../games/games.ts";
import { div, fill, html, set, span, write } from "../kit/dom.ts";
import { Part } from "../kit/part.ts";
import { play } from "../kit/sound.ts";
import { words } from "../locales/words.ts";
import { dealerOf } from "../model/floor.ts";
import { explainError, get, tablePath } from "../net/api.ts";
import type { Listing, Lobby, Me } from "../wire.ts";
import { staffBar } from "./bar.ts";
import { supervises } from "./floor.ts";
import { text } from "./locales/text.ts";

const pollInterval = 1500;

function stateOf({ floor, game, phase, set_aside }: Listing): string {
  const said = text().steps;
  if (set_aside) return said.setAside;
  if (floor.held) return said.called;
  if (floor.dealer_away) return said.away;
  return floor.paused ? words().floor.paused : (games[game]?.phaseName(phase) ?? phase);
}

/** The tables at which a member of staff can work. It is where a supervisor hears of a call. */
export class TablesPage extends Part {
  readonly #me: Me;
  readonly #list = div("staff-tables");
  readonly #complaint = html("p", { class: "complaint", role: "status" });
  readonly #links = new Map<string, HTMLElement>();

  constructor(me: Me) {
    super();
    this.#me = me;
    const main = html("main", {}, this.#complaint, this.#list);
    const office = html("a", { class: "button", href: "/office/", target: "_self" }, text().office);
    this.append(staffBar(me, html("h1", {}, text().tables), supervises(me) && office), main);
  }

  connectedCallback(): void {
    this.every(pollInterval, () => void this.#poll());
  }

  async #poll(): Promise<void> {
    try {
      const tables = (await get<Lobby>("/tables")).tables.filter((table) => !table.automatic || supervises(this.#me));
      write(this.#complaint, tables.length ? "" : text().noTables);
      for (const table of tables.toSorted((a, b) => Number(a.automatic) - Number(b.automatic))) this.#show(table);
      document.title = `${tables.some(({ floor }) => floor.held) ? text().steps.called : text().tables} · Sabot`;
    } catch (error) {
      write(this.#complaint, explainError(error));
    }
  }

  #show(table: Listing): void {
    const link =
      this.#links.get(table.id) ?? this.#list.appendChild(html("a", { href: `/staff${tablePath(table.id)}` }));
    this.#links.set(table.id, link);
    const needsHelp = table.set_aside || table.floor.held || table.floor.dealer_away;
    if (needsHelp && !link.hasAttribute("data-needs-help")) play("bonus");
    const parts = [
      html("b", {}, titleOf(table)),
      span("", stateOf(table)),
      html("small", {}, `${table.id} · ${dealerOf(table)} · ${words().players(table.players)}`),
    ];
    set(link, { "data-needs-help": needsHelp });
    if (link.textContent !== parts.map((part) => part.textContent).join("")) fill(link, ...parts);
  }
}

customElements.define("tables-page", TablesPage);
