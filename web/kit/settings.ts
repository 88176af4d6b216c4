import "./panel-content.css";
import { language, languageName, languages, useLanguage } from "../locales/language.ts";
import { words } from "../locales/words.ts";
import { preferences, setPreferences } from "../model/preferences.ts";
import { type Child, html, radioGroup, section } from "./dom.ts";
import { isPanelOpen, openPanel } from "./panel.ts";
import { render } from "./router.ts";
import { dealersVoice, playSound } from "./sound.ts";

export const openSettings = (): void => openSettingsWith(() => undefined);

/** Opens the settings with an extra section. `extraSection` is called again when the language changes. */
export function openSettingsWith(extraSection: () => Child, complaint = ""): void {
  const text = words();
  const themes = (["light", "dark", "device"] as const).map((value) => ({ value, label: text.themes[value] }));
  openPanel(
    text.settings,
    section(
      text.language,
      languageChoice(extraSection),
      complaint && html("p", { class: "complaint", role: "alert" }, complaint),
    ),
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

function languageChoice(extraSection: () => Child): HTMLElement {
  const options = languages().map((value) => ({ value, label: html("span", { lang: value }, languageName(value)) }));
  const choose = async (chosen: string): Promise<void> => {
    // One change at a time, so that a slow download cannot undo a later choice.
    choice.inert = true;
    let complaint = "";
    try {
      await useLanguage(chosen);
      setPreferences({ language: chosen });
      void render();
    } catch {
      complaint = words().refusals.unavailable;
    }
    if (!isPanelOpen() || !choice.isConnected) return;
    openSettingsWith(extraSection, complaint);
    document.querySelector<HTMLElement>(".panel[open] input:checked")?.focus();
  };
  const choice = radioGroup("segments", words().language, options, language(), (chosen) => void choose(chosen));
  return choice;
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
