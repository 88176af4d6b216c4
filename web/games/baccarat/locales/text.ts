import { translated } from "../../../locales/language.ts";
import type { en } from "./en.ts";

/** Baccarat's own words. */
export const text = translated<typeof en>("games/baccarat/locales");
