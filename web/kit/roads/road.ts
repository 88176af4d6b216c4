import "./road.css";
import { type Cell, rows } from "../../model/roads.ts";
import { div, setAttributes, setChildren, svg } from "../dom.ts";

const cellSize = 20;

/** One road on squared paper. It shows its newest mark, and can be scrolled back by touch, mouse and keyboard. */
export class Road {
  readonly #marks = svg("svg");
  readonly element: HTMLElement = setAttributes(div("road", div("road-sheet", this.#marks)), { role: "img" });
  #newestColumn = 0;

  constructor() {
    new ResizeObserver(() => this.#scrollToNewest()).observe(this.element);
  }

  /** Lets a mouse scroll the road, with its wheel or by dragging. Touch and keys work without this. */
  enableMouse(): this {
    const road = this.element;
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
      road.scrollLeft += event.deltaY;
    };
    road.addEventListener("wheel", onWheel, { passive: true });
    road.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse") road.setPointerCapture(event.pointerId);
    });
    road.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && road.hasPointerCapture(event.pointerId)) road.scrollLeft -= event.movementX;
    });
    road.classList.add("scrollable");
    return this;
  }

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
    this.#newestColumn = cells.at(-1)?.column ?? 0;
    this.#scrollToNewest();
  }

  /**
   * Scrolls as far to the right as the newest mark allows. That mark need not be in the last column: a long streak turns
   * right along the bottom row, and the next one starts far behind its end.
   */
  #scrollToNewest(): void {
    const { clientHeight, clientWidth, scrollWidth } = this.element;
    const columnBeforeNewest = ((this.#newestColumn - 1) * clientHeight) / rows;
    this.element.scrollLeft = Math.min(columnBeforeNewest, scrollWidth - clientWidth);
  }
}
