// Good roads in the lobby: their badges, and the panel that explains them and sets the alerts.

import "./good-roads.css";
import { games } from "../../games/games.ts";
import { div, html, screenReaderText, span } from "../../kit/dom.ts";
import { openPanel } from "../../kit/panel.ts";
import { drawBigRoad } from "../../kit/roads/board.ts";
import { bead, sample } from "../../kit/roads/marks.ts";
import { Road } from "../../kit/roads/road.ts";
import { words } from "../../locales/words.ts";
import { examples, type GoodRoad, goodRoads, type Pattern, patterns } from "../../model/good-roads.ts";
import { preferences, setPreferences, toggled } from "../../model/preferences.ts";
import { parseRound } from "../../model/roads.ts";
import type { Listing } from "../../wire.ts";

export const goodRoadsOf = (listing: Listing): GoodRoad[] =>
  goodRoads((games[listing.game]?.roads?.(listing) ?? []).map(parseRound));

export const goodRoadBadge = ({ pattern, side }: GoodRoad): HTMLElement =>
  span(
    "good-road",
    sample(bead({ winner: side })),
    screenReaderText(`${words().roads.sides[side]}: `),
    words().goodRoads.names[pattern],
  );

export function openGoodRoads(): void {
  const text = words().goodRoads;
  openPanel(
    text.title,
    html("p", {}, text.about),
    html("p", {}, text.alertsNote),
    div("patterns", ...patterns.map(alertSwitch)),
  );
}

function alertSwitch(pattern: Pattern): HTMLElement {
  const text = words().goodRoads;
  const isOn = preferences.value.roadAlerts.includes(pattern);
  const input = html("input", { type: "checkbox", role: "switch", class: "switch", checked: isOn });
  input.addEventListener("change", () =>
    setPreferences({ roadAlerts: toggled(preferences.value.roadAlerts, pattern, input.checked) }),
  );
  const example = new Road();
  drawBigRoad(example, [...examples[pattern]].map(parseRound));
  const picture = html("span", { class: "pattern-example road-paper", "aria-hidden": "true" }, example.element);
  const name = span("pattern-name", html("b", {}, text.names[pattern]), " ", html("small", {}, text.rules[pattern]));
  return html("label", { class: "setting" }, picture, name, input);
}
