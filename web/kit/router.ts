import { language, useLanguage } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { preferences } from "../model/preferences.ts";
import { explainError } from "../net/api.ts";
import { div, html, setChildren } from "./dom.ts";
import { closePanel } from "./panel.ts";

const root = div("root");
let app = { home: "/", page: async (): Promise<HTMLElement> => div("") };
/** Counts renderings, so that a slow one cannot replace a later one. */
let renderings = 0;

/** Starts an app. It shows the element that `page` builds, now and whenever the address or the language changes. */
export async function startRouter(home: string, page: () => Promise<HTMLElement>): Promise<void> {
  app = { home, page };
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
  addEventListener("online", () => {
    if (root.querySelector(".failure")) void render();
  });
  await render();
}

/** Follows a link without a page load, which would end full screen and block sound until the next click. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  void render();
}

export async function render(): Promise<void> {
  renderings++;
  const rendering = renderings;
  const page = await app.page().catch((error) => failurePage(explainError(error)));
  // An outdated page is added and removed at once, because only leaving the document stops its socket and timers.
  if (rendering === renderings) setChildren(root, page);
  else root.appendChild(page).remove();
}

function failurePage(reason: string): HTMLElement {
  const retry = html(
    "button",
    { type: "button", class: "button primary", onclick: () => void render() },
    words().tryAgain,
  );
  const toLobby = location.pathname !== app.home && html("a", { class: "button", href: app.home }, words().lobby);
  return html(
    "main",
    { class: "failure" },
    html("h1", {}, "Sabot"),
    html("p", { role: "alert" }, reason),
    div("row", retry, toLobby),
  );
}
