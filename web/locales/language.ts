// The current language and its words. Each language is a script of its own, and only the one in use is downloaded.
//
// To add a language, add its file (such as fr.ts, which exports `fr`) to this folder and to the locales folder of each
// game. The console offers it once the folders under dealer/ have it too.

/** The words of one language, by the locales folder that they come from. */
type Catalogue = Record<string, unknown>;

let current = { language: "", locale: "en", catalogue: {} as Catalogue };
let failedLoads = 0;

export const languages = (): string[] => LANGUAGES.split(" ");

/** Returns a language's name in that language, such as "Deutsch". */
export function languageName(code: string): string {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.charAt(0).toLocaleUpperCase(code) + name.slice(1);
}

/** Returns the offered language that a tag such as "de-AT" belongs to, if there is one. */
export function languageOf(tag: string): string | undefined {
  const [code = ""] = tag.toLowerCase().split(/[-_]/);
  return languages().includes(code) ? code : undefined;
}

/**
 * Switches to the chosen language. Without one, it uses the first of the browser's languages that is offered. If the
 * words cannot be downloaded, it rejects and changes nothing.
 */
export async function useLanguage(chosen: string): Promise<void> {
  const code = [chosen, ...navigator.languages].map(languageOf).find(Boolean) ?? "en";
  if (code === current.language) return;
  const catalogue = await download(code);
  // Numbers follow the browser's region: de-CH formats amounts differently from de-DE.
  const regional = navigator.languages.find((tag) => languageOf(tag) === code && /^[a-z\d-]+$/i.test(tag));
  current = { language: code, locale: regional ?? code, catalogue };
  document.documentElement.lang = code;
  document.documentElement.dataset.locale = current.locale;
}

async function download(code: string): Promise<Catalogue> {
  // A browser remembers that an import has failed, so each new attempt needs another address.
  const address = `/assets/${APP_NAME}.${code}.js${failedLoads ? `?attempt=${failedLoads}` : ""}`;
  try {
    const module: { default: Catalogue } = await import(address);
    return module.default;
  } catch (error) {
    failedLoads++;
    throw error;
  }
}

/** The current language's code. It is "" until the first words have been loaded. */
export const language = (): string => current.language;
export const locale = (): string => current.locale;

/** Returns a function that gives the current language's words from one locales folder, such as "games/solo/locales". */
export function translated<Words>(folder: string): () => Words {
  return () => current.catalogue[folder] as Words;
}
