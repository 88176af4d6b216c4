import "./notice-board.css";
import { div, html } from "../kit/dom.ts";
import { iconButton } from "../kit/icons.ts";
import { words } from "../locales/words.ts";
import type { Notice, Notices } from "../model/notices.ts";

/** Shows the session's notices. Each names its table, unless that is `onlyTable`, which fills the page. */
export function noticeBoard(notices: Notices, until: AbortSignal, onlyTable?: string): HTMLElement {
  const board = html("div", { class: "notice-board", role: "log", "aria-label": words().notices });
  const elements = new WeakMap<Notice, HTMLElement>();
  const draw = (notice: Notice): HTMLElement => {
    const title = notice.table !== onlyTable && html("b", {}, html("bdi", {}, notice.tableTitle), " · ");
    const dismiss = iconButton("close", words().close, () => notices.dismiss(notice));
    return div(`table-notice ${notice.tone}-news`, html("p", {}, title, notice.text), dismiss);
  };
  notices.shown.watch((newest) => {
    const shown = newest.map((notice) => {
      const element = elements.get(notice) ?? draw(notice);
      elements.set(notice, element);
      return element;
    });
    // Those that stay are not added again, or a screen reader would repeat them.
    for (const child of [...board.children]) {
      if (!shown.includes(child as HTMLElement)) child.remove();
    }
    board.append(...shown.filter((element) => element.parentElement !== board));
  }, until);
  return board;
}
