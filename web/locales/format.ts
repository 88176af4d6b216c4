import { locale } from "./language.ts";

/** An amount of money in whole cents, as on the server. Every amount that the API sends fits a safe integer. */
export type Cents = number;

let currency = "EUR";
let decimals = 2;
let multiplier = 1;

/** Sets the currency that amounts are shown in. It has 2 decimals, or 0. */
export function useCurrency(code: string, itsDecimals: number): void {
  currency = code;
  decimals = itsDecimals;
}

export const currencyCode = (): string => currency;

export function useMultiplier(factor = 1): void {
  multiplier = factor;
}

/** Scales a customary amount, such as a chip, to the player's currency: 5.00 becomes 500 yen. */
export const scaled = (amount: Cents): Cents => amount * multiplier;

/** Whether an amount can be paid in the player's currency. Half a yen cannot. */
export const isWholeCoins = (amount: Cents): boolean => decimals > 0 || amount % 100 === 0;

/** Parses an amount from the API, which always has two decimals: "12.50" gives 1250. */
export const cents = (amount: string | undefined): Cents => Number((amount ?? "0").replace(".", ""));

/** Formats an amount for the API: 1250 gives "12.50". */
export const wireAmount = (amount: Cents): string =>
  `${Math.trunc(amount / 100)}.${String(amount % 100).padStart(2, "0")}`;

export const sum = (amounts: Cents[]): Cents => amounts.reduce((total, amount) => total + amount, 0);

const formats = new Map<string, Intl.NumberFormat>();

function formatNumber(value: number, options: Intl.NumberFormatOptions): string {
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale(), options);
  formats.set(key, format);
  return format.format(value);
}

const fractionDigits = (count: number): Intl.NumberFormatOptions => ({
  minimumFractionDigits: count,
  maximumFractionDigits: count,
});

function formatCurrency(amount: Cents, options: Intl.NumberFormatOptions): string {
  return formatNumber(amount / 100, { style: "currency", currency, currencyDisplay: "narrowSymbol", ...options });
}

/**
 * Staff see players' own currencies too. Those are written with their code, since many currencies share a sign. An amount
 * is never rounded for showing, so a currency without decimals gets them if the amount has any.
 */
function moneyOptions(amount: Cents, foreign?: string): Intl.NumberFormatOptions {
  if (foreign) return { ...fractionDigits(amount % 100 ? 2 : 0), currency: foreign, currencyDisplay: "code" };
  // In a currency with large amounts, such as the rupiah, a trailing ".00" would only crowd the screen.
  return fractionDigits(amount % 100 || (decimals && multiplier < 100) ? 2 : 0);
}

export const money = (amount: Cents): string => formatCurrency(amount, moneyOptions(amount));

/** Like `money`, for an amount in another currency if a code is given. */
export const moneyIn = (amount: Cents, foreign?: string): string =>
  formatCurrency(amount, moneyOptions(amount, foreign));
export const signedMoney = (amount: Cents, foreign?: string): string =>
  formatCurrency(amount, { ...moneyOptions(amount, foreign), signDisplay: "exceptZero" });
/** Like `money`, but leaves out the cents of a whole amount: €25 instead of €25.00. */
export const shortMoney = (amount: Cents): string => formatCurrency(amount, fractionDigits(amount % 100 ? 2 : 0));
export const moneyRange = (least: string, most: string): string =>
  `${shortMoney(cents(least))} – ${shortMoney(cents(most))}`;

/** Formats an amount for the face of a chip, as briefly as is exact: 25, 0.50, 1.5K or 2M. */
export function chipValue(amount: Cents): string {
  if (amount >= 1_000_000_00 && amount % 100_000_00 === 0) {
    return `${formatNumber(amount / 1_000_000_00, { useGrouping: false })}M`;
  }
  if (amount >= 1000_00 && amount % 100_00 === 0) return `${formatNumber(amount / 1000_00, { useGrouping: false })}K`;
  return formatNumber(amount / 100, { ...fractionDigits(amount % 100 ? 2 : 0), useGrouping: false });
}

export const percent = (share: number, digits = 2): string =>
  formatNumber(share, { style: "percent", ...fractionDigits(digits) });

/** Formats a fraction as a percentage with up to four significant digits, and no trailing zeros. */
export const exactPercent = (share: number): string =>
  formatNumber(share, { style: "percent", maximumSignificantDigits: 4 });

/** Formats odds from the API, such as "0.95:1", with the locale's decimal separator. */
export const odds = (pays: string): string =>
  pays
    .split(":")
    .map((part) => formatNumber(Number(part), { maximumFractionDigits: 5 }))
    .join(":");

export const dateTime = (time: string | number, style: "short" | "medium" = "medium"): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: style, timeStyle: style });

export const clockTime = (time: string): string => new Date(time).toLocaleTimeString(locale(), { timeStyle: "short" });

/** Formats an amount for a text field, so that `parseTypedAmount` reads it back. */
export const typedAmount = (amount: Cents): string =>
  formatNumber(amount / 100, { ...fractionDigits(amount % 100 ? 2 : 0), useGrouping: false });

/**
 * Returns the characters that the locale puts between thousands. Some, such as de-AT, use one in amounts of money and
 * another in plain numbers. Swiss German prints an apostrophe that keyboards do not have.
 */
function thousandsSeparators(): string[] {
  const printed = [formatNumber(1_000_000, {}), money(1_000_000_00)].map((text) => /1(\D)0/.exec(text)?.[1] ?? "");
  return printed.some((separator) => /['’]/.test(separator)) ? ["'", "’"] : printed;
}

/**
 * Parses an amount that a person typed or pasted, or returns undefined if it is not valid. A point or a comma before the
 * last one or two digits starts the cents. Only the locale's own separator may group thousands. The currency's sign may
 * be there, and so may the full-width digits of a Chinese keyboard.
 */
export function parseTypedAmount(text: string): Cents | undefined {
  const sign = money(0).replace(/[\d\s.,]/g, "");
  const plain = text.normalize("NFKC").replace(sign, "").replace("。", ".").replace(/\s/g, "");
  const [, whole = "", fraction = ""] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(plain) ?? [];
  const separator = thousandsSeparators().find((each) => each && whole.includes(each));
  const groups = separator ? whole.split(separator) : [whole];
  const grouped = groups.every((group, i) => (i === 0 ? /^\d+$/ : /^\d{3}$/).test(group));
  const digits = groups.join("");
  return grouped && digits.length <= 12 ? Number(digits + fraction.padEnd(2, "0")) : undefined;
}

/** Joins items as the language does: "a, b and c". */
export const listOf = (items: string[]): string => new Intl.ListFormat(locale()).format(items);

/** Joins alternatives as the language does: "a, b or c". */
export const anyOf = (items: string[]): string => new Intl.ListFormat(locale(), { type: "disjunction" }).format(items);
