// The look of the player's operator. Without one, the pages keep Sabot's.

import { html, span } from "../kit/dom.ts";
import type { Brand, Site } from "../wire.ts";

export function applyColours({ accent_colour, felt_colour }: Brand = {}): void {
  const root = document.documentElement;
  if (accent_colour) root.style.setProperty("--gold", accent_colour);
  if (felt_colour) root.style.setProperty("--cloth", felt_colour);
  root.toggleAttribute("data-own-accent", Boolean(accent_colour));
  root.toggleAttribute("data-own-cloth", Boolean(felt_colour));
}

const nameOf = (site: Site): string => site.brand?.name ?? "Sabot";

export function setTitle(site: Site, page: string): void {
  document.title = `${page} · ${nameOf(site)}`;
}

/** Returns the operator's logo, or else its name beside Sabot's icon. */
export function brandMark(site: Site): HTMLElement {
  const logo = site.brand?.logo;
  if (logo) return span("brand", html("img", { class: "own-logo", src: logo, alt: nameOf(site) }));
  return span(
    "brand",
    html("img", { src: "/art/icon.svg", alt: "" }),
    html("bdi", { class: "brand-name" }, nameOf(site)),
  );
}
