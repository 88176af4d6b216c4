import "../../../kit/panel-content.css";
import { div, setChildren } from "../../../kit/dom.ts";
import { openPanel } from "../../../kit/panel.ts";
import { words } from "../../../locales/words.ts";
import { explainError, request } from "../../../net/api.ts";
import type { Session } from "../../../net/session.ts";
import type { Protection } from "../../../wire.ts";
import { breaks } from "./breaks.ts";
import { type LimitKind, limits } from "./limits.ts";
import { reminder } from "./reminder.ts";
import type { Save } from "./section.ts";

/**
 * Opens the panel for limits, the reminder and breaks. The server enforces them at every table. Each section is
 * saved by itself, and leaves what is typed in the others alone. With `atBreaks`, it opens at its last section.
 */
export function openProtection(session: Session, { atBreaks = false } = {}): void {
  const content = div("protection", words().loading);
  const closed = openPanel(words().protection.title, content);
  const save: Save = async (change) => {
    const saved = await request<Protection>("POST", "/me/protection", change);
    session.updateProtection(saved);
    return saved;
  };
  const draw = (): void => {
    // Deposits into an operator's wallet never pass this server.
    const kinds: LimitKind[] = session.site.you?.wallet ? ["loss", "stake"] : ["loss", "stake", "deposit"];
    const sections = [limits(kinds, save, session.site.time_zone ?? "UTC"), reminder(save), breaks(save)];
    session.protection.watch((protection) => {
      for (const section of sections) if (protection) section.show(protection);
    }, closed);
    setChildren(content, ...sections.map((section) => section.element));
    if (atBreaks) content.lastElementChild?.scrollIntoView();
  };
  session.refresh().then(draw, (error) => setChildren(content, explainError(error)));
}
