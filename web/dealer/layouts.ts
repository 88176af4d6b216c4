// A scanner acts as a keyboard: it sends the positions of keys, and the computer's layout turns them into characters.
// Most scanners assume a US layout, so on a German computer 2:7H arrives as 2Ö7H, and on a French one AS as QS.

/** One key press. */
export interface Keystroke {
  /** The character that the computer's layout made of it, or "" for a dead key. */
  character: string;
  /** The key's position, as `KeyboardEvent.code` names it. */
  code: string;
  shift: boolean;
  /** When it was pressed, in milliseconds. */
  at: number;
}

/** The layout that a scanner is set to. "computer" is whichever one the computer has. */
export const scannerLayouts = ["automatic", "us", "computer"] as const;
export type ScannerLayout = (typeof scannerLayouts)[number];
export type KnownLayout = Exclude<ScannerLayout, "automatic">;

/** What each key of a US keyboard types without and with Shift, apart from the letters. */
const usKeys: Record<string, string> = {
  Backquote: "`~",
  Digit1: "1!",
  Digit2: "2@",
  Digit3: "3#",
  Digit4: "4$",
  Digit5: "5%",
  Digit6: "6^",
  Digit7: "7&",
  Digit8: "8*",
  Digit9: "9(",
  Digit0: "0)",
  Minus: "-_",
  Equal: "=+",
  BracketLeft: "[{",
  BracketRight: "]}",
  Backslash: "\\|",
  Semicolon: ";:",
  Quote: "'\"",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
};

function onUsLayout({ character, code, shift }: Keystroke): string {
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter) return shift ? letter : letter.toLowerCase();
  return usKeys[code]?.[Number(shift)] ?? character;
}

/** Whether the key makes this character on a US layout too. Caps Lock and virtual keyboards can misreport Shift. */
const isAsOnUsLayout = (stroke: Keystroke): boolean =>
  [false, true].some((shift) => onUsLayout({ ...stroke, shift }) === stroke.character);

export const textOf = (strokes: Keystroke[]): string => strokes.map(({ character }) => character).join("");

/** Counts the characters that are rare in codes, and that the wrong layout makes of digits and of the colon. */
const oddCharacters = (text: string): number => text.replace(/[A-Za-z0-9: ]/g, "").length;

const textOnUsLayout = (strokes: Keystroke[]): string => strokes.map(onUsLayout).join("");

/**
 * Returns the layout in which a scan has fewer odd characters, if there is one. A code that has only letters shows
 * nothing, although the layouts differ in A and Q, or in Y and Z.
 */
export function layoutShownBy(strokes: Keystroke[]): KnownLayout | undefined {
  const lostDeadKeys = strokes.filter(({ character }) => character === "").length;
  const oddAsComputer = oddCharacters(textOf(strokes)) + lostDeadKeys;
  const oddAsUs = oddCharacters(textOnUsLayout(strokes));
  if (oddAsComputer === oddAsUs) return undefined;
  return oddAsComputer < oddAsUs ? "computer" : "us";
}

/** Returns the code that a scanner meant. With the setting "automatic", it goes by the layout that scans last showed. */
export function decodeScan(strokes: Keystroke[], setting: ScannerLayout, lastShown: KnownLayout): string {
  if (setting === "automatic" && strokes.every(isAsOnUsLayout)) return textOf(strokes);
  const layout = setting === "automatic" ? lastShown : setting;
  return layout === "computer" ? textOf(strokes) : textOnUsLayout(strokes);
}
