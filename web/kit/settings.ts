import "./panel-content.css";
import { language, languages } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { preferences, setPreferences } from "../model/preferences.ts";
import { type Child, html, radioGroup, section } from "./dom.ts";
import { openPanel } from "./panel.ts";
import { dealersVoice, playSound } from "./sound.ts";

export const openSettings = (): void => openSettingsWith(() => undefined);

/** Opens the settings with an extra section. `extraSection` is called again when the language changes. */
export function openSettingsWith(extraSection: () => Child): void {
  const text = words();
  const languageOptions = Object.entries(languages).map(([value, name]) => ({
    value,
    label: html("span", { lang: value }, name),
  }));
  const languageChoice = radioGroup("segments", text.language, languageOptions, language(), (chosen) => {
    setPreferences({ language: chosen });
    openSettingsWith(extraSection);
    document.querySelector<HTMLElement>(`.panel[open] input:checked`)?.focus();
  });
  const themes = (["light", "dark", "device"] as const).map((value) => ({ value, label: text.themes[value] }));
  openPanel(
    text.settings,
    section(text.language, languageChoice),
    section(
      text.roadsTheme,
      radioGroup("segments", text.roadsTheme, themes, preferences.value.roads, (roads) => setPreferences({ roads })),
    ),
    html(
      "section",
      {},
      toggle("sounds", text.gameSounds),
      toggle("voice", text.dealerVoice),
      !dealersVoice() && html("small", {}, text.noVoice),
      volume(),
    ),
    extraSection(),
  );
}

function toggle(key: "sounds" | "voice", name: string): HTMLElement {
  const input = html("input", { type: "checkbox", role: "switch", class: "switch", checked: preferences.value[key] });
  input.addEventListener("change", () => setPreferences({ [key]: input.checked }));
  return html("label", { class: "setting" }, name, input);
}

function volume(): HTMLElement {
  const input = html("input", { type: "range", min: 0, max: 100, step: 5, value: preferences.value.volume * 100 });
  input.addEventListener("change", () => {
    setPreferences({ volume: input.valueAsNumber / 100 });
    playSound("chip");
  });
  return html("label", { class: "setting" }, words().volume, input);
}
