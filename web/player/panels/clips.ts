import "./clips.css";
import { type Child, div, html, setChildren } from "../../kit/dom.ts";
import { locale } from "../../locales/language.ts";
import { words } from "../../locales/words.ts";
import { explainError, get, getVideo, pathOf } from "../../net/api.ts";
import type { Clip, ClipPart, Clips } from "../../wire.ts";

const timeOf = (time: string): string => new Date(time).toLocaleTimeString(locale());

async function videoOf(part: ClipPart, until: AbortSignal): Promise<HTMLElement> {
  const file = await getVideo(pathOf(part.url));
  const video = html("video", { controls: true, playsinline: true, "aria-label": words().clips.video });
  if (file && !until.aborted) video.src = URL.createObjectURL(file);
  until.addEventListener("abort", () => URL.revokeObjectURL(video.src));
  return video;
}

async function shown({ gaps, parts }: Clip, until: AbortSignal): Promise<Child[]> {
  const notes = gaps.map(({ from, to }) => html("p", {}, words().clips.gap(timeOf(from), timeOf(to))));
  return [...notes, ...(await Promise.all(parts.map((part) => videoOf(part, until))))];
}

/** Returns a button that fetches a round's recordings, and puts them in its own place. */
export function clipsButton(round: string): HTMLElement {
  const button = html("button", { type: "button", class: "button", onclick: () => void load() }, words().clips.watch);
  const place = div("round-clips", button);
  const say = (text: string): HTMLElement => html("p", { role: "status" }, text);
  const load = async (): Promise<void> => {
    const panelClosed = new AbortController();
    place.closest("dialog")?.addEventListener("close", () => panelClosed.abort(), { once: true });
    setChildren(place, say(words().loading));
    try {
      const { clips } = await get<Clips>(`/rounds/${encodeURIComponent(round)}/clips`);
      const filmed = clips.filter(({ parts }) => parts.length > 0);
      const content = await Promise.all(filmed.map((clip) => shown(clip, panelClosed.signal)));
      setChildren(place, ...(filmed.length > 0 ? content.flat() : [say(words().refusals.no_clip)]));
    } catch (error) {
      setChildren(place, say(explainError(error)), button);
    }
  };
  return place;
}
