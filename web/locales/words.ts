import { de } from "./de.ts";
import { en } from "./en.ts";
import { translated } from "./language.ts";
import { ro } from "./ro.ts";

/** The words of the shell and the kit. Each game has its own beside it. */
export const words = translated({ en, ro, de });
