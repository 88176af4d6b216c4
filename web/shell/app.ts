import { div, fill, html } from "../kit/dom.ts";
import { closePanel } from "../kit/panel.ts";
import { preferences } from "../kit/preferences.ts";
import { language, useLanguage } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import type { Listing } from "../wire.ts";
import { explainError, get, tablePath } from "./api.ts";
import { LobbyPage } from "./lobby.ts";
import { Session } from "./session.ts";
import { TablePage } from "./table-page.ts";

const root = div("root");
let session: Session | undefined;
/** Counts renderings, so that a slow one cannot replace a later one. */
let renderings = 0;

export async function start(): Promise<void> {
  document.body.append(root);
  useLanguage(preferences.value.language);
  preferences.watch((chosen) => {
    document.documentElement.dataset.roads = chosen.roads;
    const before = language();
    useLanguage(chosen.language);
    if (language() !== before) void render();
  });
  root.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    closePanel();
    void render();
  });
  await render();
}

/** Moves between the pages without loading again, which would end full screen and silence the sound. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  void render();
}

async function render(): Promise<void> {
  const rendering = ++renderings;
  const table = /^\/tables\/(.+)/.exec(location.pathname)?.[1];
  try {
    session ??= await Session.open();
    const listing = table && (await get<Listing>(tablePath(table)));
    if (rendering === renderings) fill(root, listing ? new TablePage(session, listing) : new LobbyPage(session));
  } catch (error) {
    if (rendering === renderings) fill(root, failurePage(explainError(error)));
  }
}

function failurePage(reason: string): HTMLElement {
  const retry = html(
    "button",
    { type: "button", class: "button primary", onclick: () => void render() },
    words().tryAgain,
  );
  const toLobby = location.pathname !== "/" && html("a", { class: "button", href: "/" }, words().lobby);
  return html(
    "main",
    { class: "failure" },
    html("h1", {}, "Sabot"),
    html("p", { role: "alert" }, reason),
    div("row", retry, toLobby),
  );
}
