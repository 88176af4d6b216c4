import type { Protection, Wish } from "../../../wire.ts";

/** Sends a change, and returns the protection as the server now has it. */
export type Save = (change: Wish) => Promise<Protection>;

export interface ProtectionSection {
  element: HTMLElement;
  show(protection: Protection): void;
}
