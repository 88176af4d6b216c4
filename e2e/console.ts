import { expect, screens } from "./fixtures.ts";

export const password = "a long password";

export const withCamera = { ...screens.desktop, permissions: ["camera", "microphone"] };

/** Adds a member of staff, who chooses a password and opens the studio table's console. */
export async function atConsole(casino, visit, name, role = "dealer", options = withCamera, prepare = undefined) {
  casino.run("staff", "add", name, "--role", role);
  const page = await visit(casino.run("staff", "invite", name, "--url", "/"), options, prepare);
  for (const field of await (await expectFields(page, 2)).all()) await field.fill(password);
  await page.keyboard.press("Enter");
  await page.locator('a[href="/staff/tables/studio"]').click();
  await expect(say(page)).not.toBeEmpty();
  return page;
}

async function expectFields(page, count) {
  await expect(page.locator("input")).toHaveCount(count);
  return page.locator("input");
}

export const say = (page) => page.locator(".say");

/** Presses the space bar until the console has moved on. It ignores a press that follows the last too closely. */
export async function goOn(page, next) {
  await expect(page.locator(".go")).toBeVisible();
  const before = await say(page).textContent();
  await expect(async () => {
    if ((await say(page).textContent()) === before) await page.keyboard.press("Space");
    await expect(say(page)).not.toHaveText(before, { timeout: 700 });
  }).toPass();
  if (next) await expect(say(page)).toHaveText(next);
}

/** Types at a person's pace. */
export const type = (page, entry) => page.keyboard.type(`${entry}\n`, { delay: 70 });

/** Sends keys as a scanner does, all at once. A busy machine cannot pull them apart, as it could real key presses. */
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

export async function supervise(page, name, ...values) {
  await page.locator(".staff-bar .button").click();
  await page.getByRole("button", { name }).click();
  const fields = page.getByRole("dialog", { name }).locator("input");
  await expect(fields).toHaveCount(values.length);
  for (const [i, value] of values.entries()) if (value !== undefined) await fields.nth(i).fill(value);
  await fields.last().press("Enter");
}

export const framesOf = (page, camera) =>
  page.locator(`video[data-camera="${camera}"]`).evaluate((video) => video.getVideoPlaybackQuality().totalVideoFrames);
