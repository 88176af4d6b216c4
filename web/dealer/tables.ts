import "./pages.css";
import { games, titleOf } from "../games/games.ts";
import { DisposableElement } from "../kit/disposable.ts";
import { div, html, setAttributes, setChildren, setText, span } from "../kit/dom.ts";
import { playSound } from "../kit/sound.ts";
import { repeatEvery } from "../kit/timer.ts";
import { words } from "../locales/words.ts";
import { dealerLabel } from "../model/floor.ts";
import { explainError, get, tablePath } from "../net/api.ts";
import type { Listing, Lobby, Me } from "../wire.ts";
import { staffBar } from "./bar.ts";
import { canSupervise } from "./floor.ts";
import { text } from "./locales/text.ts";

const pollInterval = 1500;

function stateOf({ floor, game, phase, set_aside }: Listing): string {
  const labels = text().steps;
  if (set_aside) return labels.setAside;
  if (floor.held) return labels.called;
  if (floor.dealer_away) return labels.away;
  return floor.paused ? words().floor.paused : (games[game]?.phaseName(phase) ?? phase);
}

/** Lists the tables at which a member of staff can work. It alerts a supervisor when a table needs help. */
export class TablesPage extends DisposableElement {
  readonly #me: Me;
  readonly #list = div("staff-tables");
  readonly #complaint = html("p", { class: "complaint", role: "status" });
  readonly #links = new Map<string, HTMLElement>();

  constructor(me: Me) {
    super();
    this.#me = me;
    const main = html("main", {}, this.#complaint, this.#list);
    const office = html("a", { class: "button", href: "/office/", target: "_self" }, text().office);
    this.append(staffBar(me, html("h1", {}, text().tables), canSupervise(me) && office), main);
  }

  connectedCallback(): void {
    void this.#poll();
    repeatEvery(pollInterval, () => void this.#poll(), this.removed);
  }

  async #poll(): Promise<void> {
    try {
      const lobby = await get<Lobby>("/tables");
      const tables = lobby.tables.filter((table) => !table.automatic || canSupervise(this.#me));
      setText(this.#complaint, tables.length ? "" : text().noTables);
      this.#removeAllBut(tables);
      const humanFirst = tables.toSorted((a, b) => Number(a.automatic) - Number(b.automatic));
      for (const table of humanFirst) this.#show(table);
      const isCalled = tables.some(({ floor }) => floor.held);
      document.title = `${isCalled ? text().steps.called : text().tables} · Sabot`;
    } catch (error) {
      setText(this.#complaint, explainError(error));
    }
  }

  #removeAllBut(tables: Listing[]): void {
    for (const [id, link] of this.#links) {
      if (tables.some((table) => table.id === id)) continue;
      link.remove();
      this.#links.delete(id);
    }
  }

  #show(table: Listing): void {
    let link = this.#links.get(table.id);
    if (!link) {
      link = html("a", { href: `/staff${tablePath(table.id)}` });
      this.#list.append(link);
      this.#links.set(table.id, link);
    }
    const needsHelp = table.set_aside || table.floor.held || table.floor.dealer_away;
    if (needsHelp && !link.hasAttribute("data-needs-help")) playSound("bonus");
    const parts = [
      html("b", {}, titleOf(table)),
      span("", stateOf(table)),
      html("small", {}, `${table.id} · ${dealerLabel(table)} · ${words().players(table.players)}`),
    ];
    setAttributes(link, { "data-needs-help": needsHelp });
    if (link.textContent !== parts.map((part) => part.textContent).join("")) setChildren(link, ...parts);
  }
}

customElements.define("tables-page", TablesPage);
