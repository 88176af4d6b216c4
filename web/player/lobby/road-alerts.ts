import "./good-roads.css";
import { titleOf } from "../../games/games.ts";
import { div, html, setChildren } from "../../kit/dom.ts";
import { iconButton } from "../../kit/icons.ts";
import { playSound } from "../../kit/sound.ts";
import { words } from "../../locales/words.ts";
import type { GoodRoad } from "../../model/good-roads.ts";
import { preferences } from "../../model/preferences.ts";
import { tablePath } from "../../net/api.ts";
import { LobbyClient } from "../../net/lobby-client.ts";
import type { Session } from "../../net/session.ts";
import type { Listing } from "../../wire.ts";
import { restrictionMessage } from "../playtime.ts";
import { isOnScreen } from "../table/played-table.ts";
import { goodRoadBadge, goodRoadsOf } from "./good-roads.ts";

const shownFor = 12_000;

interface Sighting {
  listing: Listing;
  road: GoodRoad;
}

const keyOf = ({ listing, road }: Sighting): string => `${listing.id} ${road.pattern}`;

/** Tells the player, on any page, when another table's road begins to show one of the patterns that they have picked. */
export class RoadAlerts {
  readonly #session: Session;
  readonly #element = html("aside", { class: "road-alerts", "aria-live": "polite" });
  /** Set while the lobby is followed, which is only while a pattern is picked. */
  #following: AbortController | undefined;
  /** The good roads that were there at the last look. It is undefined before the first. */
  #known: Set<string> | undefined;
  #shownKey = "";
  #hideTimer = 0;

  constructor(session: Session) {
    this.#session = session;
    document.body.append(this.#element);
    preferences.watch(({ roadAlerts }) => this.#follow(roadAlerts.length > 0));
  }

  #follow(isWanted: boolean): void {
    if (isWanted === Boolean(this.#following)) return;
    this.#following?.abort();
    this.#following = isWanted ? new AbortController() : undefined;
    this.#known = undefined;
    this.#hide();
    if (!this.#following) return;
    const lobby = new LobbyClient(this.#session.stream, this.#following.signal);
    lobby.model.watch(({ tables }) => tables && this.#look(tables));
  }

  #look(tables: Listing[]): void {
    const sightings = tables.flatMap((listing) => goodRoadsOf(listing).map((road) => ({ listing, road })));
    const known = this.#known;
    this.#known = new Set(sightings.map(keyOf));
    // An alert goes when its pattern has ended.
    if (!this.#known.has(this.#shownKey)) this.#hide();
    const isWanted = ({ listing, road }: Sighting): boolean =>
      preferences.value.roadAlerts.includes(road.pattern) && !isOnScreen(listing.id);
    const fresh = sightings.find((sighting) => known && !known.has(keyOf(sighting)) && isWanted(sighting));
    // A player who is on a break is not invited to a table.
    if (fresh && !restrictionMessage(this.#session)) this.#show(fresh);
  }

  #show(sighting: Sighting): void {
    const { listing, road } = sighting;
    const hide = (): void => this.#hide();
    const link = html(
      "a",
      { href: tablePath(listing.id), onclick: hide },
      goodRoadBadge(road),
      html("bdi", {}, titleOf(listing)),
    );
    setChildren(this.#element, div("road-alert", link, iconButton("close", words().close, hide)));
    this.#shownKey = keyOf(sighting);
    playSound("message");
    clearTimeout(this.#hideTimer);
    this.#hideTimer = setTimeout(hide, shownFor);
  }

  #hide(): void {
    this.#shownKey = "";
    setChildren(this.#element);
  }
}
