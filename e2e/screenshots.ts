// Keeps pictures of the pages for a person to look at, if SCREENSHOTS names a folder.

export const keepsScreenshots = Boolean(process.env.SCREENSHOTS);

export async function keepScreenshot(page, name, options = {}) {
  if (keepsScreenshots) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, ...options });
}
