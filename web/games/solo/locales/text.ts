import { translated } from "../../../locales/language.ts";
import type { en } from "./en.ts";

/** Solo baccarat's own words. */
export const text = translated<typeof en>("games/solo/locales");
