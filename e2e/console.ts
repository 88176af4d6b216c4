import { Caller } from "./casino.ts";
import { expect, screens } from "./fixtures.ts";

export const password = "a long password";

export const withCamera = { ...screens.desktop, permissions: ["camera", "microphone"] };

/** Adds a member of staff, who chooses a password and opens the studio table's console. */
export async function atConsole(casino, visit, name, role = "dealer", options = withCamera, prepare = undefined) {
  casino.run("staff", "add", name, "--role", role);
  const page = await visit(casino.run("staff", "invite", name, "--url", "/"), options, prepare);
  await expect(page.locator("input")).toHaveCount(2);
  for (const field of await page.locator("input").all()) await field.fill(password);
  await page.keyboard.press("Enter");
  await page.locator('a[href="/staff/tables/studio"]').click();
  await expect(promptLine(page)).not.toBeEmpty();
  return page;
}

export const promptLine = (page) => page.locator(".say");

export const refusal = (page) => page.locator(".say-refusal");

/** Presses the space bar once the large button is ready for it, and waits until the console has moved on. */
export async function pressPrimary(page, next) {
  await expect(page.locator(".go")).toBeVisible();
  await expect(page.locator(".go")).toBeEnabled();
  const before = await promptLine(page).textContent();
  await page.keyboard.press("Space");
  await expect(promptLine(page)).not.toHaveText(before);
  if (next) await expect(promptLine(page)).toHaveText(next);
}

/** Types at a person's pace. */
export const typeEntry = (page, entry) => page.keyboard.type(`${entry}\n`, { delay: 70 });

/**
 * Sends keys as a scanner does, in one burst. Real key presses could be spread out by a busy machine and look like
 * typing.
 */
export const scan = (page, ...codes) =>
  page.evaluate((all) => {
    const keys = all.flatMap((code) => [...code, "Enter", "Enter"]);
    const events = keys.map((key) => new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    for (const event of events) {
      const target = document.activeElement;
      if (!target.dispatchEvent(event) || !target.matches("input")) continue;
      if (event.key === "Enter") target.form.requestSubmit();
      else target.value += event.key;
    }
  }, codes);

/** Opens one of the supervisor's forms. */
export async function openForm(page, name) {
  await page.locator(".staff-bar .button").click();
  await page.getByRole("button", { name }).click();
  await expect(page.getByRole("dialog", { name })).toBeVisible();
}

/** Opens one of the supervisor's forms, fills it in and presses Enter. An undefined value leaves its field as it is. */
export async function supervise(page, name, ...values) {
  await openForm(page, name);
  const fields = page.getByRole("dialog", { name }).locator("input");
  await expect(fields).toHaveCount(values.length);
  for (const [i, value] of values.entries()) {
    if (value !== undefined) await fields.nth(i).fill(value);
  }
  await fields.last().press("Enter");
}

export const framesOf = (page, camera) =>
  page.locator(`video[data-camera="${camera}"]`).evaluate((video) => video.getVideoPlaybackQuality().totalVideoFrames);

/**
 * Like `atConsole`, but also returns the list of commands that the console sends. The page's clock can be stopped with
 * `stopClock`.
 */
export async function atWatchedConsole(casino, visit, name, role = "dealer", options = screens.desktop) {
  const sent = [];
  const note = ({ payload }) => {
    const { type, code, dice, place } = JSON.parse(payload);
    if (type !== "ping" && !type.endsWith("subscribe"))
      sent.push([type, place, code, dice?.join("")].filter(Boolean).join(" "));
  };
  const page = await atConsole(casino, visit, name, role, options, (each) => {
    each.on("websocket", (socket) => socket.on("framesent", note));
    return each.clock.install();
  });
  return { page, sent };
}

/**
 * Stops the page's clock. Time then passes only by `page.clock.runFor`, so a busy machine cannot change the gap between
 * two presses.
 */
export async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
}

/** Presses each key in turn on a stopped clock, and lets `gap` milliseconds pass after each. */
export async function pressKeys(page, keys, gap) {
  for (const key of keys) {
    await page.keyboard.press(key === "\n" ? "Enter" : key);
    await page.clock.runFor(gap);
  }
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Returns an API caller for a member of staff who already exists, which is quicker than using their console. */
export const throughApi = (casino, name) => new Caller(casino, casino.run("staff", "token", name));
