import { preferences } from "../../model/preferences.ts";

/** Keeps the page's `data-roads` at "light" or "dark", by the player's setting or else by the device's. */
export function followRoadsTheme(): void {
  const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const { roads } = preferences.value;
    const deviceTheme = deviceIsDark.matches ? "dark" : "light";
    document.documentElement.dataset.roads = roads === "device" ? deviceTheme : roads;
  };
  deviceIsDark.addEventListener("change", apply);
  preferences.watch(apply);
}
