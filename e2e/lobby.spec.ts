import { studio, studios } from "./casino.ts";
import { betsOpen, expect, expectAccessible, meter, openPanel, panel, screens, spot, test } from "./fixtures.ts";
import { openTables } from "./multi.ts";

const titles = (page) => page.locator(".tile:visible h2");
const filter = (page, name) => page.getByRole("radio", { name, exact: true }).check();

test("the lobby follows the tables without asking, and filters them", async ({ casino, visit }) => {
  await casino.start(`${studios(5)}[[table]]\nid = "dice"\ngame = "dice52"\n`);
  const [first, second] = await openTables(casino, 2);
  const page = await visit("/", screens["short-phone"]);
  await expect(titles(page)).toHaveCount(6);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));

  await filter(page, "Good roads");
  await expect(page.locator(".tiles-note")).toHaveText("No table has a good road just now.");
  await second.playResults("PPTPP");
  await expect(titles(page)).toHaveText(["Table 2"]);
  await expect(page.locator(".good-road:visible")).toHaveText("PPlayer: Long streak");
  await second.playResults("B");
  await expect(titles(page)).toHaveCount(0);
  await filter(page, "Dice52");
  await expect(titles(page)).toHaveText(["Dice52"]);
  await filter(page, "All");
  await first.do("close");
  await expect(page.locator(".tile-phase").first()).toHaveText("No more bets");
  expect(requests.filter((url) => url.includes("/api/"))).toEqual([]);

  await page.getByRole("button", { name: "Favourite: Table 3" }).tap();
  await page.getByRole("button", { name: "Compact view" }).tap();
  await page.reload();
  await expect(page.locator(".tile").nth(4)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await filter(page, "Favourites");
  await expect(titles(page)).toHaveText(["Table 3"]);
});

test("an alert for a picked pattern leads to its table, and the switcher to any other", async ({ casino, visit }) => {
  await casino.start(studios(3));
  const [first, second, third] = await openTables(casino, 3);
  const page = await visit("/");
  await page.getByRole("button", { name: "Good road alerts" }).click();
  await expect(panel(page)).toContainText("It changes no odds");
  await page.getByRole("switch", { name: /^Ping-pong/ }).check();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Play: Table 1" }).click();
  await betsOpen(page);
  await first.playResults("BPBP");
  await second.playResults("BBBB");
  await third.playResults("PBPB");
  await expect(page.locator(".road-alert a")).toHaveText("PPlayer: Ping-pongTable 3");
  await page.locator(".road-alert a").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Table 3");

  await page.getByRole("button", { name: "Other tables" }).click();
  await expect(titles(page)).toHaveText(["Table 1", "Table 2"]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Play: Table 2" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Table 2");
  await expect(panel(page)).toHaveCount(0);
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Table 3");
});

test("Back closes a panel, and only then leaves the table", async ({ casino, visit }) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  const page = await visit("/lobby", screens.phone);
  await page.getByRole("link", { name: "Play" }).tap();
  await betsOpen(page);
  await page.locator("table-page").evaluate((table) => table.setAttribute("data-first", ""));
  await openPanel(page, "History");
  await page.goBack();
  await expect(panel(page)).toHaveCount(0);
  await expect(page.locator("table-page[data-first]")).toBeAttached();

  await openPanel(page, "Limits");
  await panel(page).getByRole("button", { name: "Close" }).tap();
  await page.goBack();
  await expect(page.locator("lobby-page")).toBeAttached();
});

test("an unknown address is explained in the visitor's language, and the site can be installed", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  const scripts = [];
  const page = await visit("/nirgends", { ...screens.desktop, locale: "zh-CN" }, (fresh) =>
    fresh.on(
      "request",
      (request) => request.resourceType() === "script" && scripts.push(new URL(request.url()).pathname),
    ),
  );
  await expect(page.getByRole("alert")).toHaveText("此页面不存在。");
  await page.getByRole("link", { name: "大厅" }).click();
  await expect(titles(page)).toHaveText("真人百家乐");
  expect(scripts.toSorted()).toEqual(["/assets/main.js", "/assets/main.zh.js", "/assets/too-old.js"]);

  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser context is always incognito.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const { errors, data } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src } of JSON.parse(data).icons) expect((await page.request.get(casino.url + src)).ok()).toBe(true);
});

test("a launched player reaches the other tables, also in a second tab, and an unknown language is English", async ({
  casino,
  visit,
}) => {
  await casino.start(`money = "real"\n${studios(2)}`);
  const [dealer] = await openTables(casino, 2);
  const operator = dealer.at("t1");
  operator.token = casino.run("key", "add", "site");
  await operator.call("POST", "/operator/players", { player: "bo" });
  await operator.call("POST", "/operator/transactions", { id: "a", player: "bo", type: "deposit", amount: "70.00" });
  const choices = { table: "t1", language: "fr-CA", lobby_url: "https://casino.example/lobby" };
  const { url } = await operator.call("POST", "/operator/players/bo/launches", choices);
  const page = await visit(url.replace(casino.url, ""), { ...screens.desktop, locale: "de-DE" });
  await expect(page.getByRole("link", { name: "Lobby" })).toHaveAttribute("href", choices.lobby_url);
  await page.getByRole("button", { name: "Other tables" }).click();
  await page.getByRole("link", { name: "Play: Table 2" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Table 2");

  const secondTab = await page.context().newPage();
  await secondTab.goto(`${casino.url}/tables/t1`);
  await betsOpen(secondTab);
  await spot(secondTab, "player").click();
  for (const tab of [page, secondTab]) await expect(meter(tab, "balance")).toHaveText("€60.00");

  // The pass goes with the last tab that has it.
  await Promise.all([page.close(), secondTab.close()]);
  const later = await page.context().newPage();
  await later.goto(`${casino.url}/tables/t1`);
  await expect(later.locator(".banner")).toHaveText("Open this table from your casino’s site to play.");
});

test("a guest's tab stays that guest's when another tab is launched as someone else", async ({ casino, visit }) => {
  await casino.start(studios(1));
  const [dealer] = await openTables(casino, 1);
  const guest = await visit("/tables/t1", screens.desktop);
  await expect(meter(guest, "balance")).toHaveText("€10,000.00");
  const operator = dealer.at("t1");
  operator.token = casino.run("key", "add", "site");
  await operator.call("POST", "/operator/players", { player: "bo" });
  const { url } = await operator.call("POST", "/operator/players/bo/launches", { table: "t1" });
  const launched = await guest.context().newPage();
  await launched.goto(url);
  await expect(meter(launched, "balance")).toHaveText("€0.00");
  await guest.reload();
  await expect(meter(guest, "balance")).toHaveText("€10,000.00");
});
