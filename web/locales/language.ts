export const languages = { en: "English", ro: "Română", de: "Deutsch" } as const;
export type Language = keyof typeof languages;

let current: Language = "en";
let currentLocale = "en";

function languageOf(tag: string): Language | undefined {
  const code = tag.slice(0, 2).toLowerCase();
  return code in languages ? (code as Language) : undefined;
}

/** Takes the chosen language, or else the first of the browser's that the pages have. */
export function useLanguage(chosen: string): void {
  current = [chosen, ...navigator.languages].map(languageOf).find(Boolean) ?? "en";
  // A browser set to de-CH wants its own way of writing amounts, not Germany's.
  currentLocale = navigator.languages.find((tag) => languageOf(tag) === current && /^[\w-]+$/.test(tag)) ?? current;
  document.documentElement.lang = current;
}

export const language = (): Language => current;
export const locale = (): string => currentLocale;

/** Returns a function that gives the words of the language in use. */
export function translated<Words>(all: Record<Language, Words>): () => Words {
  return () => all[current];
}

/** Writes a count with its noun. Romanian has a third form, for 2 to 19. */
export function counted(count: number, one: string, other: string, few: string = other): string {
  const form = new Intl.PluralRules(current).select(count);
  return `${count.toLocaleString(currentLocale)} ${form === "one" ? one : form === "few" ? few : other}`;
}
