import { locale } from "./language.ts";

/** Money is counted in whole cents here too. Every amount that the API writes fits a safe integer. */
export type Cents = number;

let currency = "EUR";

export function useCurrency(code: string): void {
  currency = code;
}

/** Reads an amount as the API writes it, which is always with two decimals. */
export const cents = (amount: string | undefined): Cents => Number((amount ?? "0").replace(".", ""));

/** Writes an amount as the API reads it. */
export const decimal = (amount: Cents): string =>
  `${Math.trunc(amount / 100)}.${String(amount % 100).padStart(2, "0")}`;

export const sum = (amounts: Cents[]): Cents => amounts.reduce((total, amount) => total + amount, 0);

const formats = new Map<string, Intl.NumberFormat>();

function written(value: number, options: Intl.NumberFormatOptions): string {
  const key = locale() + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale(), options);
  formats.set(key, format);
  return format.format(value);
}

const places = (count: number): Intl.NumberFormatOptions => ({
  minimumFractionDigits: count,
  maximumFractionDigits: count,
});

function inCurrency(amount: Cents, options: Intl.NumberFormatOptions): string {
  return written(amount / 100, { style: "currency", currency, currencyDisplay: "narrowSymbol", ...options });
}

export const money = (amount: Cents): string => inCurrency(amount, places(2));
export const signedMoney = (amount: Cents): string => inCurrency(amount, { ...places(2), signDisplay: "exceptZero" });
/** Leaves out cents that are zero. */
export const shortMoney = (amount: Cents): string => inCurrency(amount, places(amount % 100 ? 2 : 0));
export const moneyRange = (least: string, most: string): string =>
  `${shortMoney(cents(least))} – ${shortMoney(cents(most))}`;

/** Writes an amount in as few characters as keep it exact. */
export function chipValue(amount: Cents): string {
  if (amount >= 1000_00 && amount % 100_00 === 0) return `${written(amount / 1000_00, { useGrouping: false })}K`;
  return written(amount / 100, { ...places(amount % 100 ? 2 : 0), useGrouping: false });
}

export const percent = (share: number, digits = 2): string => written(share, { style: "percent", ...places(digits) });

/** Writes a share with as many digits as it has, up to four that count. */
export const exactPercent = (share: number): string =>
  written(share, { style: "percent", maximumSignificantDigits: 4 });

export const odds = (pays: string): string =>
  pays
    .split(":")
    .map((part) => written(Number(part), { maximumFractionDigits: 5 }))
    .join(":");

export const dateTime = (time: string | number, style: "short" | "medium" = "medium"): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: style, timeStyle: style });

export const clockTime = (time: string): string => new Date(time).toLocaleTimeString(locale(), { timeStyle: "short" });

/** Reads what a person typed. A point or comma before one or two digits starts the cents; only the language's own groups thousands. */
export function typedAmount(text: string): Cents | undefined {
  const [, whole = "", fraction = ""] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(text.replace(/\s/g, "")) ?? [];
  const groups = whole.split(written(10_000, {}).charAt(2));
  const grouped = groups.every((group, i) => (i === 0 ? /^\d+$/ : /^\d{3}$/).test(group));
  const digits = groups.join("");
  return grouped && digits.length <= 12 ? Number(digits + fraction.padEnd(2, "0")) : undefined;
}
