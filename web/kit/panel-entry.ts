// An open panel has an entry of its own in the browser's history, so that Back closes it.
//
// A panel that is closed in another way leaves its entry in place. Going back from a script would be asynchronous, and
// could overtake the player's next tap. The next panel or page uses that entry instead.

const isOnPanelEntry = (): boolean => history.state === "panel";

/** The address of the last panel entry, while it is the current entry. */
let panelAddress = isOnPanelEntry() ? location.href : undefined;
let address = location.href;

export function addPanelEntry(): void {
  if (!isOnPanelEntry()) history.pushState("panel", "");
  address = location.href;
  panelAddress = address;
}

/** Adds a page to the history. */
export function navigate(to: string): void {
  if (isOnPanelEntry() || to === location.href) history.replaceState(null, "", to);
  else history.pushState(null, "", to);
  address = to;
  panelAddress = undefined;
}

/**
 * Tells what a `popstate` event means: "back" from a panel's entry to its page, "forward" onto such an entry, or a move
 * to "elsewhere".
 */
export function lastHistoryStep(): "back" | "forward" | "elsewhere" {
  const wasOnPanelEntry = panelAddress === location.href;
  const isSamePage = address === location.href;
  address = location.href;
  panelAddress = isOnPanelEntry() ? address : undefined;
  if (wasOnPanelEntry && !isOnPanelEntry()) return "back";
  return isSamePage && isOnPanelEntry() ? "forward" : "elsewhere";
}
