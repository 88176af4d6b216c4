import "./road.css";
import { type Cell, rows } from "../../model/roads.ts";
import { div, setAttributes, setChildren, svg } from "../dom.ts";

const cellSize = 20;

/** One road on squared paper. It shows its newest columns, and can be scrolled back. */
export class Road {
  readonly #marks = svg("svg");
  readonly element: HTMLElement = setAttributes(div("road", div("road-sheet", this.#marks)), { role: "img" });

  /** With `preview`, the last mark is styled as the answer to an Ask button, which has not happened. */
  draw<Mark>(cells: Cell<Mark>[], markOf: (mark: Mark) => SVGElement, description: string, preview = false): void {
    const columns = Math.max(0, ...cells.map((cell) => cell.column + 1));
    const marks = cells.map(({ column, row, mark }) =>
      setAttributes(markOf(mark), { transform: `translate(${(column + 0.5) * cellSize} ${(row + 0.5) * cellSize})` }),
    );
    if (preview) marks.at(-1)?.classList.add("preview");
    setAttributes(this.#marks, { viewBox: `0 0 ${columns * cellSize} ${rows * cellSize}` });
    setChildren(this.#marks, ...marks);
    this.element.style.setProperty("--columns", String(columns));
    this.element.setAttribute("aria-label", description);
    this.element.scrollLeft = 0;
  }
}
