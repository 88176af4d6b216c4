import { html, svg } from "./dom.ts";

const ring = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** Each icon's SVG path, in a box of 24 by 24. */
const strokes = {
  back: "M14.5 5 7.5 12l7 7",
  up: "m6 14.5 6-6 6 6",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  limits: "M5 4h14M5 20h14M12 7.5v9M9 10l3-3 3 3M9 14l3 3 3-3",
  history: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  cashier:
    "M4 8h14.5a1.5 1.5 0 0 1 1.5 1.5v8a1.5 1.5 0 0 1-1.5 1.5h-13A1.5 1.5 0 0 1 4 17.5V7a2 2 0 0 1 2-2h11M15.5 13.5h1",
  chat: "M6 5h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7l-4 4v-4H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  person: "M12 4a3.8 3.8 0 1 0 0 7.6A3.8 3.8 0 0 0 12 4zM5 20c.5-3.5 3.3-5.2 7-5.2s6.5 1.7 7 5.2",
  settings:
    "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM9.5 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  help: `${ring}M9.5 9.7a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1`,
  info: `${ring}M12 11v5.5M12 7.7v.1`,
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  undo: "M9 5 4.5 9.5 9 14M5 9.5h9.5a4.75 4.75 0 0 1 0 9.5H10",
  rebet: "M19.5 12a7.5 7.5 0 1 1-2.4-5.5l2.4 2.3M19.5 4.3v4.5H15",
  double: "m3.5 10 6 6m0-6-6 6M13.5 9.5a3.2 3.2 0 0 1 6.4.3c0 2.7-6.4 4.2-6.4 7.2h7",
  send: "M20 4 4 11l6.5 2.5L13 20zM10.5 13.5 20 4",
  leave: "M10 5H6a1 1 0 0 0-1 1v12a1 1 0 0 0 1 1h4M10 12h10M16 8l4 4-4 4",
  heart: "M12 20S4 15.2 4 9.5A4.3 4.3 0 0 1 12 7.3a4.3 4.3 0 0 1 8 2.2c0 5.7-8 10.5-8 10.5z",
  camera:
    "M4.5 7h9A1.5 1.5 0 0 1 15 8.5v7a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 3 15.5v-7A1.5 1.5 0 0 1 4.5 7zM15 11l6-3.5v9L15 13",
  shield: "M12 3 5 5.8v5.7c0 4.3 2.8 7.7 7 9.5 4.2-1.8 7-5.2 7-9.5V5.8zM8.8 12l2.3 2.3 4.2-4.6",
  shuffle: "M3 7h3c5 0 6 10 11 10h4M3 17h3c5 0 6-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  download: "M12 4v11M7.5 11 12 15.5l4.5-4.5M5 19.5h14",
  star: "m12 3.5 2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z",
  bell: "M6 16.5V11a6 6 0 0 1 12 0v5.5l1.5 2h-15zM10 21h4",
  rows: "M4 5h16v4H4zM4 15h16v4H4zM4 12h16",
  tables: "M4 5h7v6H4zM13 5h7v6h-7zM4 13h7v6H4zM13 13h7v6h-7z",
  switch: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  streak: "M12 3v16M6 13l6 6 6-6",
  add: "M12 5v14M5 12h14",
  newTab: "M14 4h6v6M20 4l-9 9M18 14v5a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V7a1 1 0 0 1 1-1h5",
  dealer: "M3.5 7.5v9l7-3v-3zM20.5 7.5v9l-7-3v-3zM10.5 10.5h3v3h-3",
};

export type Icon = keyof typeof strokes;

export const icon = (name: Icon): SVGSVGElement =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: strokes[name] }));

export const iconButton = (name: Icon, label: string, onclick: () => void, className = ""): HTMLButtonElement =>
  html(
    "button",
    { type: "button", class: `icon-button ${className}`, "aria-label": label, title: label, onclick },
    icon(name),
  );
