// A tour walks through a game's phases and panels on each kind of screen, and checks that nothing scrolls, is cut off or
// overlaps. With SCREENSHOTS set to a folder, it also saves a picture of each.

import { animationsFinished, expect } from "./fixtures.ts";
import { keepScreenshot } from "./screenshots.ts";

export const tours = [
  ["desktop", "en-GB"],
  ["desktop", "de-DE"],
  ["desktop", "zh-CN"],
  ["laptop", "ro-RO"],
  ["narrow-desktop", "de-DE"],
  ["tablet", "en-GB"],
  ["phone", "en-GB"],
  ["phone", "de-DE"],
  ["phone", "zh-CN"],
  ["small-phone", "ro-RO"],
  ["short-phone", "de-DE"],
  ["short-phone", "zh-CN"],
  ["narrow-phone", "de-DE"],
  ["landscape", "en-GB"],
  ["small-landscape", "de-DE"],
];

/**
 * Returns a tour's options for Playwright. A tour that is not in `everyday` gets the tag @full, so only `make full`
 * runs it. Together, the games' everyday tours cover every kind of screen and every language.
 */
export function tourOptions(everyday, tour) {
  return everyday.includes(tour.join(", ")) ? {} : { tag: "@full" };
}

export const panels = {
  en: ["Limits", "History", "Cashier", "Nickname", "Settings", "Help"],
  ro: ["Limite", "Istoric", "Casier", "Nume de joc", "Setări", "Ajutor"],
  de: ["Limits", "Verlauf", "Kasse", "Spielname", "Einstellungen", "Hilfe"],
  zh: ["限额", "记录", "收银台", "昵称", "设置", "帮助"],
};

/** Runs in the page: returns a description of each element that is cut off, is off the screen or overlaps another. */
function findFaults() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((e) =>
      e.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
    );
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.className || element.localName} "${element.textContent.slice(0, 30)}"`;
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || (document.querySelector("table-page, multi-page") && scrollHeight > innerHeight)) {
    faults.push("the page scrolls");
  }
  for (const element of shown(
    ".panel-body, .road-counts, .road-statistics, .ladder, .board-tabs button, .seat small, .tile-felt, .shoe-line, .calls, .control, .choice, .button, .notice, .meter, h1:not(.unseen), .pit-words, .pit-facts, .side-head, .bonus, .prize, .pool, .bonus-game h2, .say, .desk-facts",
  )) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${name(element)} is cut off`);
  }
  for (const lines of shown(".pit-hint, .selected-name")) {
    if (lines.scrollHeight > lines.clientHeight + 2) faults.push(`${name(lines)} is cut off`);
  }
  for (const print of shown(".spot-name, .spot-pays")) {
    const inner = box(print);
    const outer = box(print.parentElement);
    if (inner.width > outer.width || inner.top < outer.top || inner.bottom > outer.bottom) {
      faults.push(`${name(print)} leaves its area`);
    }
  }
  for (const prize of shown(".track .prize")) {
    const number = prize.parentElement.querySelector(".field-number");
    if (box(prize).left < box(number).right + 1) faults.push(`${name(prize)} touches its field's number`);
    if (box(prize).right > box(prize.parentElement).right) faults.push(`${name(prize)} leaves its field`);
  }
  const apart = shown(
    ".spot, .round-tools .control, .chip-tray .control, .bet-tools, .tray-chips label, .hand-head, .hand-cards, .call, .shoe-line, roads-board, .meters, .seat, .pit-words, .pit-facts, .pool, .ladder, .throw, .board-tabs, .say, .pad, .go, .actions",
  );
  // A list of tables and a drawer scroll behind what is around them.
  const scrollerOf = (element) => element.closest(".cells, .more-drawer");
  for (const [i, element] of apart.entries()) {
    const a = box(element);
    if (a.left < -1 || a.right > innerWidth + 1 || (a.bottom > innerHeight + 1 && !scrollerOf(element))) {
      faults.push(`${name(element)} is off the screen`);
    }
    for (const other of apart.slice(0, i)) {
      if (scrollerOf(element) !== scrollerOf(other)) continue;
      const b = box(other);
      const overlap = Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
      );
      if (overlap > 1) faults.push(`${name(element)} overlaps ${name(other)}`);
    }
  }
  return faults;
}

/** Runs in the page: returns a description of each betting area under 32 px, and of each text under 11 px. */
function findWhatIsTooSmall() {
  if (location.pathname.startsWith("/staff")) return [];
  const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const name = (element) => `${element.className || element.localName} "${element.textContent.slice(0, 30)}"`;
  const areas = [...document.querySelectorAll(".spot")].filter(
    (spot) => isShown(spot) && Math.min(spot.offsetWidth, spot.offsetHeight) < 32,
  );
  // Marks on roads, cards and chips are drawings. A seat's dot repeats its colour, and a squeezed card is enlarged.
  const texts = [...document.querySelectorAll("body *:not(svg *, .unseen, .seat-dot, .squeeze-hint)")].filter(
    (element) =>
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()) &&
      isShown(element) &&
      Number.parseFloat(getComputedStyle(element).fontSize) < 11,
  );
  return [
    ...areas.map((spot) => `${name(spot)} is ${spot.offsetWidth}×${spot.offsetHeight}`),
    ...texts.map((element) => `${name(element)} has text of ${getComputedStyle(element).fontSize}`),
  ];
}

/**
 * Returns a function that checks the page's current layout. With SCREENSHOTS set, it also saves the picture as
 * prefix-name.png.
 */
export const layoutChecker =
  (page, prefix) =>
  async (name, wait = true) => {
    if (wait) await animationsFinished(page);
    await keepScreenshot(page, `${prefix}-${name}`);
    const faults = [...(await page.evaluate(findFaults)), ...(await page.evaluate(findWhatIsTooSmall))];
    expect.soft(faults, name).toEqual([]);
  };
