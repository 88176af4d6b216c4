import { translated } from "../../locales/language.ts";
import { de } from "./de.ts";
import { en } from "./en.ts";
import { ro } from "./ro.ts";

/** The console's own words. */
export const text = translated({ en, ro, de });
