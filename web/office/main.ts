import { lockWhenIdle, watchActivity } from "../kit/idle.ts";
import { linkStoryToClips } from "./clips.ts";
import { keepLive } from "./live.ts";

watchActivity();
lockWhenIdle(Number(document.body.dataset.lockSeconds ?? 0));
keepLive();
linkStoryToClips();
