import "../../kit/panel-content.css";
import { html } from "../../kit/dom.ts";
import { form } from "../../kit/form.ts";
import { closePanel, openPanel } from "../../kit/panel.ts";
import { playerTag } from "../../kit/tag.ts";
import { words } from "../../locales/words.ts";
import { request } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { Me } from "../../wire.ts";

export function openNickname(session: Session): void {
  // `maxlength` counts UTF-16 units, but the server counts characters. So the field allows more, and the server applies
  // the limit.
  const attributes = { class: "field", maxlength: 40, dir: "auto", autocomplete: "nickname", autofocus: true };
  const field = html("input", { ...attributes, value: session.nickname, "aria-label": words().nickname });
  const save = async (): Promise<void> => {
    session.updateMe(await request<Me>("PUT", "/me/nickname", { nickname: field.value }));
    // On a slow link, the player may have opened another panel by now.
    if (!closed.aborted) closePanel();
  };
  const button = html("button", { class: "button primary" }, words().save);
  const note = html("p", {}, words().nicknameNote, " ", playerTag(session.site.you?.tag));
  const closed = openPanel(words().nickname, note, form("fields", save, field, button));
  field.select();
}
