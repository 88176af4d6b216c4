import "../shell/frame.css";
import { type Child, div, html } from "../kit/dom.ts";
import { iconButton } from "../kit/icons.ts";
import { words } from "../locales/words.ts";
import { openSettings } from "../shell/panels/settings.ts";
import type { Me } from "../wire.ts";
import { text } from "./locales/text.ts";
import { signOut } from "./sign-in.ts";

export const supervises = (me: Me): boolean => me.role === "supervisor" || me.role === "admin";

/** The top of a staff page: its own parts, then who is signed in. */
export const staffBar = (me: Me, ...parts: Child[]): HTMLElement =>
  html(
    "header",
    { class: "top-bar staff-bar" },
    ...parts,
    div("staff-name", html("bdi", {}, me.nickname), html("small", {}, text().roles[me.role])),
    iconButton("settings", words().settings, openSettings),
    iconButton("leave", text().signOut, () => void signOut()),
  );
