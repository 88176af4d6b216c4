// How key presses become entries, without a page.

import { expect, test } from "@playwright/test";
import { KeyReader } from "../web/dealer/reader.ts";

/** The key, and whether it needs Shift, with which a scanner that is set to US sends a character. */
function usKeyOf(character) {
  const others = { ":": ["Semicolon", true], " ": ["Space", false], "-": ["Minus", false], "=": ["Equal", false] };
  if (/\d/.test(character)) return [`Digit${character}`, false];
  return others[character] ?? [`Key${character.toUpperCase()}`, /[A-Z]/.test(character)];
}

/** Feeds text to a KeyReader on a simulated clock. In the text, | stands for a pause and a line break for Enter. */
class Keyboard {
  now = 0;
  entries = [];

  constructor(layout = "automatic") {
    let lastShown = "us";
    const learnLayout = (shown) => {
      lastShown = shown ?? lastShown;
      return lastShown;
    };
    this.reader = new KeyReader({ doubleReadTime: () => 700, layout: () => layout, learnLayout });
  }

  /** `arrives` is what the computer's layout makes of each character, with ~ for a dead key. */
  send(text, gap, { pause = 60, inField = false, arrives = text, keyOf = usKeyOf } = {}) {
    for (const [i, character] of [...text].entries()) {
      if (character === "\n" || character === "\t") {
        this.#finish(character === "\n" ? "Enter" : "Tab");
      } else if (character !== "|") {
        const [code, shift] = keyOf(character);
        this.reader.press({ character: arrives[i].replace("~", ""), code, shift, at: this.now }, inField);
      }
      this.now += character === "|" ? pause : gap;
    }
    return this;
  }

  wait(time) {
    this.now += time;
    return this;
  }

  #finish(key) {
    const reading = this.reader.finish(key, this.now);
    if (reading && reading.source !== "double-read") this.entries.push(reading.entry);
  }
}

test("a pause anywhere in a scan leaves it whole", () => {
  for (const text of ["6|:KD\n", "6:|KD\n", "6:K|D\n", "6:KD|\n"]) {
    for (const pause of [60, 400, 5000]) {
      expect(new Keyboard().send(text, 5, { pause }).entries, `${text.trim()} ${pause}`).toEqual(["6:KD"]);
    }
    for (const pause of [60, 400]) {
      const keyboard = new Keyboard().send("good luck", 150, { inField: true }).wait(600);
      expect(keyboard.send(text, 5, { pause, inField: true }).entries, `${text.trim()} ${pause}`).toEqual(["6:KD"]);
    }
  }
});

test("a double read counts once at any scanner's pace, and a second card after the time counts", () => {
  for (const gap of [1, 44, 50, 100]) {
    for (const code of ["7H", "4006381333931"]) {
      const keyboard = new Keyboard().send(`${code}\n${code}\n\n${code}\t`, gap);
      expect(keyboard.entries, `${code} at ${gap}`).toEqual([code]);
      expect(keyboard.wait(700).send(`${code}\n`, gap).entries).toEqual([code, code]);
    }
  }
});

test("a person's two like cards both count, and Tab does not end what they type", () => {
  expect(new Keyboard().send("7h\n7h\n", 70).entries).toEqual(["7h", "7h"]);
  expect(new Keyboard().send("7H\n7H\n7\tH\n", 150).entries).toEqual(["7H", "7H", "7H"]);
});

test("a quick typist's message is no entry", () => {
  for (const text of ["ok\n", "thanks all\n", "go|od l|uc|k\n"]) {
    expect(new Keyboard().send(text, 50, { inField: true }).entries).toEqual([]);
  }
  expect(new Keyboard().send("GG 100\n", 80, { inField: true }).entries).toEqual([]);
});

test("a stray key does not spoil a later scan, and a prefix that was typed belongs to it", () => {
  expect(new Keyboard().send("x", 3000).send("0107\n", 5).entries).toEqual(["0107"]);
  expect(new Keyboard().send("6:", 3000).send("0107\n", 5).entries).toEqual(["6:0107"]);
});

test("a scan's code is masked while it arrives, and typing is shown", () => {
  expect(new Keyboard().send("6:K", 5).reader.shown).toBe("•••");
  expect(new Keyboard().send("10d", 150).reader.shown).toBe("10d");
});

test("a US scanner is understood on other layouts", () => {
  const arrivals = {
    "2:7H": ["2Ö7H", "éMèH"],
    AS: ["QS", "ФЫ"],
    QS: ["AS"],
    "01 07": ["à& àè"],
    "Y-1": ["Zß1"],
    "B=1": ["B~1"],
  };
  for (const [code, texts] of Object.entries(arrivals)) {
    for (const arrives of texts) {
      expect(new Keyboard().send(`${code}\n`, 5, { arrives }).entries, arrives).toEqual([code]);
    }
  }
});

test("a person, and a scanner that is set to the computer's layout, are read as the computer has it", () => {
  const azerty = { 2: ["Digit2", true], ":": ["Period", false], Q: ["KeyA", true], q: ["KeyA", false] };
  const keyOf = (character) => azerty[character] ?? usKeyOf(character);
  expect(new Keyboard().send("qs\n", 70, { keyOf }).entries).toEqual(["qs"]);
  expect(new Keyboard().send("2:QS\n", 5, { keyOf }).entries).toEqual(["2:QS"]);
  expect(new Keyboard("computer").send("QS\n", 5, { keyOf }).entries).toEqual(["QS"]);
  expect(new Keyboard("us").send("2:QS\n", 5, { keyOf }).entries).toEqual(["@.AS"]);
});

test("a code of letters alone is read in the layout that the scans before it showed", () => {
  const azerty = { 2: ["Digit2", true], Q: ["KeyA", true] };
  const french = { keyOf: (character) => azerty[character] ?? usKeyOf(character) };
  const keyboard = new Keyboard().send("2H\n", 5, french).send("QS\n", 5, french);
  // The scanner is then replaced by one that is set to US.
  keyboard.send("2D\n", 5, { arrives: "éD\n" }).send("AS\n", 5, { arrives: "QS\n" });
  expect(keyboard.entries).toEqual(["2H", "QS", "2D", "AS"]);
});

test("a key that is stuck makes an entry of bounded length", () => {
  expect(new Keyboard().send(`${"1".repeat(5000)}\n`, 5).entries).toEqual(["1".repeat(70)]);
});
