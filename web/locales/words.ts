import type { en } from "./en.ts";
import { translated } from "./language.ts";

/** The translations that all pages share. Each game, and the console, has more in its own `locales` folder. */
export const words = translated<typeof en>("locales");
