import { de } from "./de.ts";
import { en } from "./en.ts";
import { translated } from "./language.ts";
import { ro } from "./ro.ts";

/** The translations that all pages share. Each game, and the console, has more in its own `locales` folder. */
export const words = translated({ en, ro, de });
