import { translated } from "../../../locales/language.ts";
import { de } from "./de.ts";
import { en } from "./en.ts";
import { ro } from "./ro.ts";

/** Solo baccarat's own words. */
export const text = translated({ en, ro, de });
