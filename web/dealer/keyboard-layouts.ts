// A barcode scanner acts as a keyboard: it sends key positions, and the computer's layout turns them into characters.
// Most scanners assume a US layout. So 2:7H arrives as 2Ö7H on a German computer, and AS arrives as QS on a French one.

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

/**
 * Counts the characters that are rare in card codes. The wrong layout turns digits and the colon into such characters.
 */
const oddCharacters = (text: string): number => text.replace(/[A-Za-z0-9: ]/g, "").length;

const textOnUsLayout = (strokes: Keystroke[]): string => strokes.map(onUsLayout).join("");

/**
 * Guesses the scanner's layout: the one in which the scan has fewer odd characters. It returns undefined for a tie. A
 * code of letters alone is always a tie, although layouts swap A and Q, or Y and Z.
 */
export function detectLayout(strokes: Keystroke[]): KnownLayout | undefined {
  const lostDeadKeys = strokes.filter(({ character }) => character === "").length;
  const oddAsComputer = oddCharacters(textOf(strokes)) + lostDeadKeys;
  const oddAsUs = oddCharacters(textOnUsLayout(strokes));
  if (oddAsComputer === oddAsUs) return undefined;
  return oddAsComputer < oddAsUs ? "computer" : "us";
}

/** Returns the code that the scanner read. With the setting "automatic", it uses the layout that was last detected. */
export function decodeScan(strokes: Keystroke[], setting: ScannerLayout, lastShown: KnownLayout): string {
  if (setting === "automatic" && strokes.every(isAsOnUsLayout)) return textOf(strokes);
  const layout = setting === "automatic" ? lastShown : setting;
  return layout === "computer" ? textOf(strokes) : textOnUsLayout(strokes);
}
