import "./page.css";
import { games } from "../../games/games.ts";
import { DisposableElement } from "../../kit/disposable.ts";
import { div, html, setAttributes, setChildren, span } from "../../kit/dom.ts";
import { icon, iconButton } from "../../kit/icons.ts";
import { JackpotMeters } from "../../kit/jackpot.ts";
import { words } from "../../locales/words.ts";
import { preferences, setPreferences } from "../../model/preferences.ts";
import { LobbyClient } from "../../net/lobby-client.ts";
import { currentPass } from "../../net/pass.ts";
import type { Session } from "../../net/session.ts";
import { brandMark, setTitle } from "../brand.ts";
import { accountTools, balanceMeter, legalNotice, lobbyLink, toolbar } from "../frame.ts";
import { canShareScreen } from "../multi/choice.ts";
import { noticeBoard } from "../notice-board.ts";
import { playtime } from "../playtime.ts";
import { openGoodRoads } from "./good-roads.ts";
import { TableList } from "./table-list.ts";

export class LobbyPage extends DisposableElement {
  constructor(session: Session) {
    super();
    const until = this.removed;
    const lobby = new LobbyClient(session.stream, until);
    const list = new TableList(lobby, until);
    const pools = [html("h2", {}, words().jackpot.title), new JackpotMeters(list.jackpot)];
    const jackpot = html("section", { class: "lobby-jackpot" }, ...pools);
    lobby.model.watch((model) => {
      const isPlayedFor = model.jackpot && model.tables?.some((listing) => listing.for_jackpot);
      setAttributes(jackpot, { hidden: !isPlayedFor });
    }, until);
    const lead = html(
      "p",
      { class: "lead", "data-needed": !session.playerId },
      session.playerId ? words().lobbyLead : words().noAccount,
    );
    const heading = html("h1", {}, words().lobbyTitle);
    const main = html(
      "main",
      {},
      noticeBoard(session.notices, until),
      heading,
      lead,
      jackpot,
      div("lobby-tools", list.filters.element, this.#viewTools(lobby)),
      list.element,
    );
    preferences.watch(({ isLobbyCompact }) => {
      for (const element of [main, list.element]) setAttributes(element, { "data-compact": isLobbyCompact });
      heading.classList.toggle("unseen", isLobbyCompact);
    }, until);
    setChildren(this, this.#topBar(session), main, html("footer", {}, legalNotice(session)));
    setTitle(session.site, words().lobby);
  }

  #topBar(session: Session): HTMLElement {
    const brand = brandMark(session.site);
    const account = session.playerId ? [playtime(session, this.removed), balanceMeter(session, this.removed)] : [];
    const back = currentPass()?.lobby_url && lobbyLink();
    return html("header", { class: "top-bar" }, back, brand, ...account, toolbar(accountTools(session)));
  }

  #viewTools(lobby: LobbyClient): HTMLElement {
    const labels = words().tables;
    const several = html(
      "a",
      { class: "button several", href: "/multi", title: labels.several },
      icon("tables"),
      span("", labels.several),
    );
    const alerts = iconButton("bell", words().goodRoads.alerts, openGoodRoads);
    const compact = iconButton("rows", labels.compact, () =>
      setPreferences({ isLobbyCompact: !preferences.value.isLobbyCompact }),
    );
    preferences.watch(({ isLobbyCompact, roadAlerts }) => {
      setAttributes(compact, { "aria-pressed": String(isLobbyCompact) });
      setAttributes(alerts, { "data-on": roadAlerts.length > 0 });
    }, this.removed);
    lobby.model.watch(({ tables = [] }) => {
      several.hidden = tables.filter(canShareScreen).length < 2;
      alerts.hidden = !tables.some((listing) => games[listing.game]?.roads);
    }, this.removed);
    return div("view-tools", several, alerts, compact);
  }
}

customElements.define("lobby-page", LobbyPage);
