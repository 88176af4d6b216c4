import { translated } from "../../../locales/language.ts";
import type { en } from "./en.ts";

/** Dice52's own words. */
export const text = translated<typeof en>("games/dice52/locales");
