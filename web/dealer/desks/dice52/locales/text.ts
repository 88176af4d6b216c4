import { translated } from "../../../../locales/language.ts";
import { de } from "./de.ts";
import { en } from "./en.ts";
import { ro } from "./ro.ts";

/** The words of a croupier's console. */
export const text = translated({ en, ro, de });
