// The bars and meters that the lobby and the table page share.

import "../kit/frame.css";
import { div, html, setText, span } from "../kit/dom.ts";
import { type Icon, icon, iconButton } from "../kit/icons.ts";
import { openPanel } from "../kit/panel.ts";
import { openSettings } from "../kit/settings.ts";
import { money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import { currentPass } from "../net/pass.ts";
import type { Session } from "../net/session.ts";
import { openCashier } from "./panels/cashier.ts";
import { openHistory } from "./panels/history.ts";
import { openNickname } from "./panels/nickname.ts";
import { openProtection } from "./panels/protection/panel.ts";

export interface Tool {
  icon: Icon;
  name: string;
  open(): void;
}

export function accountTools(session: Session): Tool[] {
  const settings: Tool = { icon: "settings", name: words().settings, open: openSettings };
  if (!session.playerId) return [settings];
  const outside = currentPass()?.cashier_url;
  const open = (): unknown => (outside ? window.open(outside, "_top") : openCashier(session));
  const cashier: Tool = { icon: "cashier", name: words().cashier, open };
  return [
    { icon: "history", name: words().history, open: () => openHistory(session.site.clips === true) },
    ...(outside || session.site.cashier ? [cashier] : []),
    { icon: "person", name: words().nickname, open: () => openNickname(session) },
    { icon: "heart", name: words().protection.title, open: () => openProtection(session) },
    settings,
  ];
}

/**
 * Returns a button for each tool, for large screens, and a menu with all of them, for small screens. CSS shows one or
 * the other.
 */
export function toolbar(tools: Tool[], inMenuOnly: Tool[] = [], heading?: () => Node): HTMLElement {
  const item = (tool: Tool): HTMLElement =>
    html("button", { type: "button", class: "button", onclick: () => tool.open() }, icon(tool.icon), tool.name);
  const labelled = (tool: Tool): HTMLElement =>
    html(
      "button",
      { type: "button", class: "icon-button tool roomy-only", title: tool.name, onclick: () => tool.open() },
      icon(tool.icon),
      span("tool-name", tool.name),
    );
  const openMenu = (): unknown =>
    openPanel(words().menu, heading?.(), div("menu", ...[...tools, ...inMenuOnly].map(item)));
  const toggleFullScreen = (): unknown =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return html(
    "nav",
    { class: "toolbar" },
    ...tools.map((tool) => labelled(tool)),
    document.fullscreenEnabled && labelled({ icon: "fullScreen", name: words().fullScreen, open: toggleFullScreen }),
    iconButton("menu", words().menu, openMenu, "cramped-only"),
  );
}

/** The link back to the lobby. For a launched player, it can lead to the operator's own lobby. */
export function lobbyLink(): HTMLElement {
  const outside = currentPass()?.lobby_url;
  const link = { class: "icon-button", href: outside ?? "/", target: outside && "_top" };
  return html("a", { ...link, "aria-label": words().lobby, title: words().lobby }, icon("back"));
}

/** Shows the dealer's name and the number of players. */
export const tableFacts = (dealer: Node, players: Node, className = ""): HTMLElement =>
  div(`table-facts ${className}`, span("", icon("dealer"), dealer), span("", icon("person"), players));

export function meter(name: string, label: string): { element: HTMLElement; value: HTMLElement } {
  const value = html("span", { class: "meter-value", "data-meter": name });
  return { element: div("meter", span("meter-label", label), value), value };
}

export function balanceMeter(session: Session, until: AbortSignal): HTMLElement {
  const { element, value } = meter("balance", words().balance);
  session.balance.watch((balance) => setText(value, money(balance)), until);
  return element;
}

export function legalNotice({ site }: Session): HTMLElement {
  return html(
    "p",
    { class: "notice" },
    site.money === "play" && span("tag", words().playMoney),
    span("tag", words().minimumAge(site.minimum_age)),
    span(
      "",
      `${words().warning} `,
      html("a", { href: site.help_url, target: "_blank", rel: "noreferrer" }, words().findHelp),
    ),
  );
}
