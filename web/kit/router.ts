import { language, useLanguage } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { preferences } from "../model/preferences.ts";
import { explainError } from "../net/api.ts";
import { type Child, div, html, setChildren } from "./dom.ts";
import { closePanel, isPanelOpen } from "./panel.ts";
import { lastHistoryStep, navigate } from "./panel-entry.ts";
import { followRoadsTheme } from "./roads/theme.ts";

interface App {
  home: string;
  /** Does what must come before the choice of language, such as following a launch link. */
  prepare?(): Promise<unknown>;
  /** Builds the page for the current address. */
  page(): Promise<HTMLElement>;
}

const root = div("root");
let app: App = { home: "/", page: async () => div("") };
/** Counts renderings, so that a slow one cannot replace a later one. */
let renderings = 0;

/** Starts an app. It shows its page now, and whenever the address changes. */
export async function startRouter(started: App): Promise<void> {
  app = started;
  document.body.append(root);
  followRoadsTheme();
  document.body.addEventListener("click", followLink);
  addEventListener("popstate", goBack);
  addEventListener("online", () => {
    if (root.querySelector(".failure")) void render();
  });
  await render();
}

function goBack(): void {
  const hadPanel = isPanelOpen();
  closePanel();
  const step = lastHistoryStep();
  if (step === "elsewhere") void render();
  // The panel was closed by other means, and its entry remained. This press of Back was meant for the page.
  else if (step === "back" && !hadPanel) history.back();
}

/** Follows a link without a page load, which would end full screen and block sound until the next click. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.origin !== location.origin || link.target || link.download) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  closePanel();
  navigate(withOperator(link.href));
  void render();
}

/** Keeps `?operator=` in the address. After a reload, the server needs it to let that operator's site frame the page. */
function withOperator(address: string): string {
  const operator = new URLSearchParams(location.search).get("operator");
  const link = new URL(address);
  if (operator) link.searchParams.set("operator", operator);
  return link.href;
}

export async function render(): Promise<void> {
  renderings++;
  const rendering = renderings;
  const page = await buildPage();
  // An outdated page is added and removed at once, because only leaving the document stops its subscriptions and timers.
  if (rendering === renderings) setChildren(root, page);
  else root.appendChild(page).remove();
}

async function buildPage(): Promise<HTMLElement> {
  const prepared = app.prepare?.();
  await prepared?.catch(() => undefined);
  // If the words cannot be downloaded, the page keeps those that it has.
  await useLanguage(preferences.value.language).catch(() => undefined);
  if (!language()) return failurePage("The server cannot be reached.", "Try again");
  try {
    await prepared;
    return await app.page();
  } catch (error) {
    const toLobby = location.pathname !== app.home && html("a", { class: "button", href: app.home }, words().lobby);
    return failurePage(explainError(error), words().tryAgain, toLobby);
  }
}

function failurePage(reason: string, retryLabel: string, otherWay?: Child): HTMLElement {
  const retry = html("button", { type: "button", class: "button primary", onclick: () => void render() }, retryLabel);
  return html(
    "main",
    { class: "failure" },
    html("h1", {}, "Sabot"),
    html("p", { role: "alert" }, reason),
    div("row", retry, otherWay),
  );
}
