export const languages = { en: "English", ro: "Română", de: "Deutsch" } as const;
export type Language = keyof typeof languages;

let current: Language = "en";
let currentLocale = "en";

function languageOf(tag: string): Language | undefined {
  const code = tag.slice(0, 2).toLowerCase();
  return code in languages ? (code as Language) : undefined;
}

/** Switches to the chosen language. Without one, it uses the first of the browser's languages that we support. */
export function useLanguage(chosen: string): void {
  current = [chosen, ...navigator.languages].map(languageOf).find(Boolean) ?? "en";
  // Numbers follow the browser's region: de-CH formats amounts differently from de-DE.
  currentLocale = navigator.languages.find((tag) => languageOf(tag) === current && /^[\w-]+$/.test(tag)) ?? current;
  document.documentElement.lang = current;
}

export const language = (): Language => current;
export const locale = (): string => currentLocale;

/** Returns a function that picks the translations of the current language. */
export function translated<Words>(all: Record<Language, Words>): () => Words {
  return () => all[current];
}

/** Formats a count with the right form of its noun, such as "2 players". `few` is Romanian's form for 2 to 19. */
export function counted(count: number, one: string, other: string, few: string = other): string {
  const form = new Intl.PluralRules(current).select(count);
  const forms: Record<string, string> = { one, few };
  return `${count.toLocaleString(currentLocale)} ${forms[form] ?? other}`;
}
