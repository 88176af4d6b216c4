// What the tests of the back office share.

import { screens } from "./fixtures.ts";
import { keepScreenshot, keepsScreenshots } from "./screenshots.ts";

/** Opens a page of the office as a new member of staff, who is an admin unless a role is given. */
export async function atOffice({ casino, visit }, path, screen = screens.desktop, name = "Ada", role = "admin") {
  const { token } = casino.staff(name, role);
  return visit(path, { ...screen, extraHTTPHeaders: { Authorization: `Bearer ${token}` } });
}

export const button = (page, name) => page.getByRole("button", { name });

export async function confirm(page, name) {
  await page.getByRole("checkbox").check();
  await button(page, name).dblclick();
}

export async function saveScreenshot(page, name) {
  if (!keepsScreenshots) return;
  const size = page.viewportSize();
  for (const screen of ["desktop", "phone"]) {
    await page.setViewportSize(screens[screen].viewport);
    await keepScreenshot(page, `office-${name}-${screen}`, { fullPage: true });
  }
  await page.setViewportSize(size);
}
