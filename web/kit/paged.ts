import { words } from "../locales/words.ts";
import { explainError } from "../net/api.ts";
import { div, html, setChildren, setText } from "./dom.ts";

export interface Page {
  rows: HTMLElement[];
  next?: string;
}

/**
 * Returns a list that loads its first page at once, and further pages with a button. `load` receives the query string,
 * which is "" or "?cursor=…".
 */
export function pagedList(load: (query: string) => Promise<Page>, whenEmpty: string): HTMLElement {
  const list = div("paged-rows");
  const note = html("p", { role: "status" });
  const more = html("button", { type: "button", class: "button", onclick: () => void fetchPage() });
  let cursor = "";
  const fetchPage = async (): Promise<void> => {
    more.hidden = true;
    setText(note, words().loading);
    try {
      const page = await load(cursor && `?cursor=${cursor}`);
      list.append(...page.rows);
      cursor = page.next ?? "";
      setChildren(more, words().showMore);
      more.hidden = !cursor;
      setText(note, list.childElementCount ? "" : whenEmpty);
    } catch (error) {
      setChildren(more, words().tryAgain);
      more.hidden = false;
      setText(note, explainError(error));
    }
  };
  void fetchPage();
  return div("paged", list, note, more);
}
