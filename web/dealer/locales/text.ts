import { translated } from "../../locales/language.ts";
import type { en } from "./en.ts";

/** The console's own words. */
export const text = translated<typeof en>("dealer/locales");
