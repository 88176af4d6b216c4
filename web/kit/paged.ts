import { words } from "../locales/words.ts";
import { explainError } from "../net/api.ts";
import { div, fill, html, write } from "./dom.ts";

export interface Page {
  rows: HTMLElement[];
  next?: string;
}

/** A list that fetches its first page at once, and each further one on request. `load` gets the page's query string. */
export function pagedList(load: (query: string) => Promise<Page>, whenEmpty: string): HTMLElement {
  const list = div("paged-rows");
  const note = html("p", { role: "status" });
  const more = html("button", { type: "button", class: "button", onclick: () => void fetchPage() });
  let cursor = "";
  const fetchPage = async (): Promise<void> => {
    more.hidden = true;
    write(note, words().loading);
    try {
      const page = await load(cursor && `?cursor=${cursor}`);
      list.append(...page.rows);
      cursor = page.next ?? "";
      fill(more, words().showMore).hidden = !cursor;
      write(note, list.childElementCount ? "" : whenEmpty);
    } catch (error) {
      fill(more, words().tryAgain).hidden = false;
      write(note, explainError(error));
    }
  };
  void fetchPage();
  return div("paged", list, note, more);
}
