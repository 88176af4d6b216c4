import "./panel-content.css";
import { language, languages } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { prefer, preferences } from "../model/preferences.ts";
import { type Child, choices, html, section } from "./dom.ts";
import { openPanel } from "./panel.ts";
import { dealersVoice, play } from "./sound.ts";

export const openSettings = (): void => openSettingsWith(() => undefined);

/** Opens the settings with one more section, which is made again when the language changes. */
export function openSettingsWith(more: () => Child): void {
  const text = words();
  const languageOptions = Object.entries(languages).map(([value, name]) => ({
    value,
    label: html("span", { lang: value }, name),
  }));
  const languageChoice = choices("segments", text.language, languageOptions, language(), (chosen) => {
    prefer({ language: chosen });
    openSettingsWith(more);
    document.querySelector<HTMLElement>(`.panel[open] input:checked`)?.focus();
  });
  const themes = (["light", "dark", "device"] as const).map((value) => ({ value, label: text.themes[value] }));
  openPanel(
    text.settings,
    section(text.language, languageChoice),
    section(
      text.roadsTheme,
      choices("segments", text.roadsTheme, themes, preferences.value.roads, (roads) => prefer({ roads })),
    ),
    html(
      "section",
      {},
      toggle("sounds", text.gameSounds),
      toggle("voice", text.dealerVoice),
      !dealersVoice() && html("small", {}, text.noVoice),
      volume(),
    ),
    more(),
  );
}

function toggle(key: "sounds" | "voice", name: string): HTMLElement {
  const input = html("input", { type: "checkbox", role: "switch", class: "switch", checked: preferences.value[key] });
  input.addEventListener("change", () => prefer({ [key]: input.checked }));
  return html("label", { class: "setting" }, name, input);
}

function volume(): HTMLElement {
  const input = html("input", { type: "range", min: 0, max: 100, step: 5, value: preferences.value.volume * 100 });
  input.addEventListener("change", () => {
    prefer({ volume: input.valueAsNumber / 100 });
    play("chip");
  });
  return html("label", { class: "setting" }, words().volume, input);
}
