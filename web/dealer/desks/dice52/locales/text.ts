import { translated } from "../../../../locales/language.ts";
import type { en } from "./en.ts";

/** The words of a croupier's console. */
export const text = translated<typeof en>("dealer/desks/dice52/locales");
