import "../kit/frame.css";
import { type Child, div, html } from "../kit/dom.ts";
import { iconButton } from "../kit/icons.ts";
import { openSettingsWith } from "../kit/settings.ts";
import { words } from "../locales/words.ts";
import type { Me } from "../wire.ts";
import { text } from "./locales/text.ts";
import { scannerSetting } from "./scanner-setting.ts";
import { signOut } from "./sign-out.ts";

/** The top bar of a staff page: the given parts, then the signed-in user, Settings and Sign out. */
export const staffBar = (me: Me, ...parts: Child[]): HTMLElement =>
  html(
    "header",
    { class: "top-bar staff-bar" },
    ...parts,
    div("staff-name", html("bdi", {}, me.nickname), html("small", {}, text().roles[me.role])),
    iconButton("settings", words().settings, () => openSettingsWith(scannerSetting)),
    iconButton("leave", text().signOut, () => void signOut(me)),
  );
