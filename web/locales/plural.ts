// Each language's script has a copy of this module, so it reads the locale from the page and keeps no state.

/** Formats a count with the right form of its noun, such as "2 players". `few` is Romanian's form for 2 to 19. */
export function counted(count: number, one: string, other: string, few: string = other): string {
  const { locale } = document.documentElement.dataset;
  const form = new Intl.PluralRules(locale).select(count);
  const forms: Record<string, string> = { one, few };
  return `${count.toLocaleString(locale)} ${forms[form] ?? other}`;
}
