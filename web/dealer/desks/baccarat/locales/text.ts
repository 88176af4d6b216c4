import { translated } from "../../../../locales/language.ts";
import type { en } from "./en.ts";

/** The words of a baccarat dealer's console. */
export const text = translated<typeof en>("dealer/desks/baccarat/locales");
