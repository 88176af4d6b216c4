import { studio } from "./casino.ts";
import { expect, screens, test } from "./fixtures.ts";
import { layoutChecker } from "./tour.ts";

test("only a browser that is too old is told so, and the notice can be closed", async ({ casino, visit }) => {
  await casino.start(studio());
  const notice = (page) => page.getByRole("alert").filter({ hasText: "This browser is too old" });
  await expect(notice(await visit("/"))).toHaveCount(0);
  const page = await visit("/", screens["small-phone"], (old) => old.addInitScript(() => delete URL.canParse));
  await expect(notice(page)).toBeVisible();
  await layoutChecker(page, "too-old")("phone");
  await notice(page).getByRole("button", { name: "Close" }).click();
  await expect(notice(page)).toHaveCount(0);
});
