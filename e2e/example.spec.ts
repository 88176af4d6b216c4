import { test } from "./example.ts";
import { expect, expectAccessible, meter } from "./fixtures.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function depositAtTheTable({ origin, page, game }) {
  await page.goto(origin);
  await expect(meter(game, "balance")).toHaveText("€0.00");
  await button(page, "Deposit").dblclick();
  await expect(meter(game, "balance")).toHaveText("€100.00");
}

test("a blocked player of the example site is told so, and can withdraw", async ({ casino, site }) => {
  const { page } = site;
  await depositAtTheTable(site);
  const blocked = await page.request.post(`${casino.url}/office/players/1`, {
    headers: { Authorization: `Bearer ${casino.staff("Sam", "supervisor").token}` },
    form: { do: "block", reason: "test" },
  });
  expect(blocked.ok()).toBe(true);

  // This form was opened before the block.
  await button(page, "Deposit").click();
  await expect(page.locator("main")).toContainText("Your account is blocked");
  await expect(page.getByRole("alert")).toContainText("Your deposit was refused, and no money moved");
  await expect(button(page, "Deposit")).toHaveCount(0);
  await expectAccessible(page);
  await page.getByLabel("Amount").press("Enter");
  await expect(page.locator("output")).toHaveText("0.00");
  await expect(page.getByText("Your withdrawal of 100.00 went through")).toBeVisible();
});

test("a payment whose answer is lost stays open, holds any other back, and counts once", async ({ site }) => {
  const { origin, page, link } = site;
  const otherTab = await page.context().newPage();
  await otherTab.goto(origin);
  await page.goto(origin);
  const expectItOpen = async () => {
    await expect(page.getByRole("alert")).toContainText("We do not know yet whether your deposit of 100.00 went");
    await expect(page.getByRole("button")).toHaveText(["Check again"]);
  };

  link.fault = "lost answers";
  await button(page, "Deposit").click();
  await expectItOpen();
  link.fault = "wrong key";
  await Promise.all([page.waitForEvent("load"), button(page, "Check again").click()]);
  await expectItOpen();
  link.fault = "none";
  await page.goto(origin);
  await expectItOpen();

  await button(otherTab, "Deposit").click();
  await expect(otherTab.getByRole("alert")).toContainText("was not sent");
  await button(page, "Check again").click();
  await expect(page.getByText("Your deposit of 100.00 went through")).toBeVisible();
  await expect(page.locator("output")).toHaveText("100.00");
});

test("Back, Forward and a reload keep the frame signed in, and a later payment counts", async ({ site }) => {
  const { page, game } = site;
  await depositAtTheTable(site);
  for (const move of ["goBack", "goForward", "reload", "goBack"]) {
    await page[move]();
    await expect(meter(game, "balance")).toHaveText("€100.00");
    await expect(page.locator("output")).toHaveText("100.00");
  }
  await button(page, "Deposit").click();
  await expect(meter(game, "balance")).toHaveText("€200.00");
});

test("a double click pays once, even if the next page has loaded before its second click", async ({ site }) => {
  const { page } = site;
  await depositAtTheTable(site);
  await button(page, "Deposit").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Withdraw").click();
  await expect(page.getByText("Your withdrawal of 100.00 went through")).toBeVisible();
  await expect(page.locator("output")).toHaveText("0.00");
});

test("a player in the site's frame opens the tables in a new tab, which shares no storage with it", async ({
  site,
}) => {
  const { page, game } = site;
  await depositAtTheTable(site);
  await game.getByRole("button", { name: "Other tables" }).click();
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    game.getByRole("link", { name: "New tab" }).click(),
  ]);
  await expect(meter(tab, "balance")).toHaveText(/100[.,]00/);
});
