// Keeps the part of a back-office page that is marked `data-live` up to date. Only what has changed is replaced, so the
// scroll position and the focus stay where they are.

const interval = 5000;

/** Unlike `fetch`, this gives a parsed document, which the pages' security policy does not let a script make from text. */
function loadPage(): Promise<Document | null> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = 4 * interval;
    request.addEventListener("loadend", () => {
      if (request.status === 401) location.reload();
      resolve(request.responseXML);
    });
    request.send();
  });
}

function update(shown: Node, fresh: Node): void {
  if (shown.isEqualNode(fresh)) return;
  const children = [...fresh.childNodes];
  if (shown.childNodes.length !== children.length || !shown.cloneNode().isEqualNode(fresh.cloneNode())) {
    shown.parentNode?.replaceChild(fresh, shown);
    return;
  }
  for (const [i, child] of [...shown.childNodes].entries()) update(child, children[i] ?? child);
}

async function refresh(): Promise<void> {
  const shown = document.querySelector("[data-live]");
  if (!shown) return;
  if (!document.hidden) {
    const fresh = (await loadPage())?.querySelector("[data-live]");
    if (fresh) update(shown, fresh);
    document.querySelector("[data-stale]")?.toggleAttribute("hidden", Boolean(fresh));
  }
  keepLive();
}

export function keepLive(): void {
  setTimeout(refresh, interval);
}
