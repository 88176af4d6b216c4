import "./tag.css";
import { html } from "./dom.ts";

/** A player's public tag, which tells them from others with the same nickname. Staff have none. */
export const playerTag = (tag: string | undefined): HTMLElement | undefined =>
  tag ? html("span", { class: "player-tag", dir: "ltr", translate: "no" }, `#${tag}`) : undefined;
