import { div, html, setAttributes } from "../../kit/dom.ts";
import { icon } from "../../kit/icons.ts";
import { openPanel } from "../../kit/panel.ts";
import { words } from "../../locales/words.ts";
import { LobbyClient } from "../../net/lobby-client.ts";
import type { Session } from "../../net/session.ts";
import type { Listing } from "../../wire.ts";
import { addToMultiPlay, canShareScreen } from "../multi/choice.ts";
import { TableList } from "./table-list.ts";

/**
 * Opens the list of the other tables. It leaves out the current one, whose road in the lobby can be ahead of its cards
 * on the screen.
 */
export function openSwitcher(session: Session, current: Listing): void {
  const closed = new AbortController();
  const labels = words().tables;
  const lobby = new LobbyClient(session.stream, closed.signal);
  const list = new TableList(lobby, closed.signal, ({ id }) => id !== current.id);
  setAttributes(list.element, { "data-compact": true });
  const bringCurrent = (): void => {
    const { tables } = lobby.model.value;
    if (tables && canShareScreen(current)) addToMultiPlay(current.id, tables);
  };
  const links = div(
    "row switcher-links",
    html("a", { class: "button", href: "/multi", onclick: bringCurrent }, icon("tables"), labels.several),
    // The new tab keeps its opener, from which a launched player's pass is handed over.
    html("a", { class: "button", href: "/", target: "_blank", rel: "opener" }, icon("newTab"), labels.newTab),
  );
  openPanel(labels.switcher, links, list.filters.element, list.element).addEventListener("abort", () => closed.abort());
}
