// The cashier on a link that delays or loses a payment's answer.

import { studio } from "./casino.ts";
import { askServer, expect, openPanel, panel, screens, test } from "./fixtures.ts";

const earlierPayment = (page) => panel(page).locator(".earlier-payment");

/** Opens the cashier. While `link.isStalled`, its requests wait in `link.held` and do not reach the server. */
async function atCashier(casino, visit) {
  await casino.start(studio());
  const page = await visit("/", screens.desktop);
  const link = { isStalled: true, held: [] };
  await page.route("**/me/transactions", (route) => (link.isStalled ? link.held.push(route) : route.continue()));
  const payments = () => link.held.filter((route) => route.request().method() === "POST");
  await openPanel(page, "Cashier");
  return { page, link, payments };
}

async function deposit(page, amount) {
  await page.getByLabel("Amount").fill(amount);
  await page.getByLabel("Amount").press("Enter");
}

/** Makes a deposit that the server carries out, but whose answer never reaches the page. */
async function depositAndLoseAnswer(page, payments, amount) {
  await deposit(page, amount);
  await expect.poll(() => payments().length).toBe(1);
  await payments()[0].fetch();
  await payments()[0].abort();
  await expect(panel(page).getByRole("alert")).toContainText("It is not certain that this went through.");
}

async function reopen(page) {
  await page.keyboard.press("Escape");
  await openPanel(page, "Cashier");
}

test("a deposit that is repeated in a reopened cashier is paid once", async ({ casino, visit }) => {
  const { page, link, payments } = await atCashier(casino, visit);
  await deposit(page, "5");
  await reopen(page);
  await expect(earlierPayment(page)).toContainText("Not confirmed yet: Deposit €5.00.");
  await deposit(page, "5");
  await expect.poll(() => payments().length).toBe(2);
  link.isStalled = false;
  for (const route of payments()) await route.fulfill({ response: await route.fetch() });
  await expect(earlierPayment(page)).toHaveText("You have deposited €5.00.");
  expect((await askServer(page, "/me")).balance).toBe("10005.00");

  await deposit(page, "5");
  await expect(page.locator(".cashier-balance"), "a confirmed deposit can be repeated").toHaveText("€10,010.00");
  await expect(panel(page).locator(".line")).toHaveCount(3);
});

test("a deposit whose answer was lost is confirmed after a reload", async ({ casino, visit }) => {
  const { page, link, payments } = await atCashier(casino, visit);
  await depositAndLoseAnswer(page, payments, "5");
  link.isStalled = false;
  await page.reload();
  await openPanel(page, "Cashier");
  await expect(earlierPayment(page)).toHaveText("You have deposited €5.00.");
});

test("trying again pays once, even if the list has shown the deposit meanwhile", async ({ casino, visit }) => {
  const { page, link, payments } = await atCashier(casino, visit);
  await depositAndLoseAnswer(page, payments, "5");
  link.isStalled = false;
  await link.held.find((route) => route.request().method() === "GET").continue();
  await expect(panel(page).locator(".line")).toHaveCount(2);
  await page.getByLabel("Amount").press("Enter");
  await expect(panel(page).locator(".report")).toHaveText("You have deposited €5.00.");
  expect((await askServer(page, "/me")).balance).toBe("10005.00");
});

test("a reopened cashier says that an earlier deposit was refused", async ({ casino, visit }) => {
  const { page, payments } = await atCashier(casino, visit);
  await deposit(page, "20000");
  await reopen(page);
  await expect(earlierPayment(page)).toContainText("Not confirmed yet");
  await payments()[0].continue();
  await expect(earlierPayment(page)).toContainText("This did not go through: Deposit €20,000.00. A deposit is at most");
  await reopen(page);
  await expect(earlierPayment(page)).toHaveCount(0);
});
