import { studio } from "./casino.ts";
import { atConsole } from "./console.ts";
import { betsOpen, expect, meter, screens, spot, test } from "./fixtures.ts";

/** Runs in the page: notes the address and the subprotocols of each WebSocket, which are what a proxy logs. */
function noteHandshakes() {
  window.handshakes = [];
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args) {
      window.handshakes.push(args.join(" "));
      return new target(...args);
    },
  });
}

test("a launched player's token is in no handshake, and a guest's cookie does not take their place", async ({
  casino,
  visit,
}) => {
  await casino.start(studio());
  await casino.staff("Ana").openFirstRound();
  const operator = await casino.guest();
  operator.token = casino.run("key", "add", "site");
  await operator.call("POST", "/operator/players", { player: "bo" });
  await operator.call("POST", "/operator/transactions", { id: "a", player: "bo", type: "deposit", amount: "70.00" });
  const launch = await operator.call("POST", "/operator/players/bo/launches", { table: "studio" });

  const page = await visit("/", screens.desktop, (fresh) => fresh.addInitScript(noteHandshakes));
  await expect(meter(page, "balance")).toHaveText("€10,000.00");
  await page.goto(launch.url);
  await betsOpen(page);
  await spot(page, "player").click();
  await expect.poll(async () => (await operator.call("GET", "/operator/players/bo")).balance).toBe("60.00");
  await expect(meter(page, "balance")).toHaveText("€60.00");

  const { token } = await page.evaluate(() => JSON.parse(sessionStorage["sabot.pass"]));
  const handshakes = await page.evaluate(() => window.handshakes);
  expect(handshakes).toHaveLength(1);
  expect(handshakes[0]).not.toContain(token);
});

test("a console that is left open asks for a sign-in once its dealer is revoked", async ({ casino, visit }) => {
  await casino.start(studio());
  const page = await atConsole(casino, visit, "Ana");
  casino.run("staff", "revoke", "Ana");
  await expect(page.getByLabel("Password")).toBeVisible();
});
