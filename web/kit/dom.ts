// Helpers that build elements. Nothing here parses HTML, so text from a player can never become markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

/** Sets attributes. A function becomes a listener (`onclick`), and false or undefined removes the attribute. */
export function setAttributes<Target extends Element>(element: Target, attributes: Attributes): Target {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/** Replaces an element's children. */
export function setChildren<Target extends Element>(element: Target, ...children: Child[]): Target {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return setChildren(setAttributes(document.createElement(tag), attributes), ...children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return setChildren(
    setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes),
    ...children,
  );
}

export const div = (className: string, ...children: Child[]): HTMLDivElement =>
  html("div", { class: className }, ...children);

export const span = (className: string, ...children: Child[]): HTMLSpanElement =>
  html("span", { class: className }, ...children);

/**
 * Returns a sentence in which one part stays on one line. A browser would break "-€43.00" after its sign, and the loss
 * would read as a win.
 */
export function keepTogether(sentence: string, part: string): Child[] {
  const unbroken = span("", part);
  unbroken.style.whiteSpace = "nowrap";
  const start = sentence.lastIndexOf(part);
  return [sentence.slice(0, start), unbroken, sentence.slice(start + part.length)];
}

/** Text that only screen readers get. */
export const screenReaderText = (text: string): HTMLSpanElement => span("unseen", text);

/** Changes an element's text only if it differs, so that a selection or a screen reader is not disturbed. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A table whose first column names each row. */
export function dataTable(heads: string[], rows: Child[][], className = ""): HTMLTableElement {
  const row = ([name, ...cells]: Child[]): Node =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell)));
  return html(
    "table",
    { class: `data ${className}` },
    html("thead", {}, html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)))),
    html("tbody", {}, ...rows.map(row)),
  );
}

/** A heading and what follows it. Strings become paragraphs. */
export function section(title: string, ...parts: Child[]): HTMLElement {
  const blocks = parts.map((part) => (typeof part === "string" && part ? html("p", {}, part) : part));
  return html("section", {}, html("h3", {}, title), ...blocks);
}

let groups = 0;

/** A row of radio buttons, each drawn as its label. */
export function radioGroup<Value>(
  className: string,
  name: string,
  options: { value: Value; label: Child; spoken?: string }[],
  chosen: Value,
  choose: (value: Value) => void,
): HTMLElement {
  groups++;
  const group = `choices-${groups}`;
  const radios = options.map(({ value, label, spoken }) => {
    const input = html("input", { type: "radio", name: group, checked: value === chosen, "aria-label": spoken });
    input.addEventListener("change", () => choose(value));
    return html("label", {}, input, span("choice", label));
  });
  return html("div", { class: `choices ${className}`, role: "radiogroup", "aria-label": name }, ...radios);
}

/** Cancels an event, and keeps it from every other listener. */
export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
