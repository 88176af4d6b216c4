// Play with money that stays in the example site's own wallet.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { example } from "./build.ts";
import { diceStudio, soloStudio, studio } from "./casino.ts";
import { dicePhase, tapField } from "./dice.ts";
import { freePort, listen } from "./example.ts";
import { test as base, betsOpen, coups, expect, expectAccessible, meter, notices, screens, spot } from "./fixtures.ts";
import { button, saveScreenshot } from "./office.ts";
import { keepScreenshot } from "./screenshots.ts";
import { bet, deal } from "./solo.ts";

/** A proxy in front of the wallet. It holds back the calls of the kind `held`, and answers those of the kind `broken` itself. */
class WalletLink {
  held = "";
  broken = "";
  #waiting = [];

  constructor(origin) {
    this.server = createServer((incoming, outgoing) => {
      const kind = incoming.url.split("/").pop();
      const pass = () => {
        const onward = request(origin + incoming.url, { method: "POST", headers: incoming.headers }, (answer) =>
          answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
        );
        incoming.pipe(onward.on("error", () => outgoing.destroy()));
      };
      if (kind === this.broken)
        outgoing.end(`{"status": "${kind === "bet" ? "RS_ERROR_LIMIT_REACHED" : "RS_ERROR_UNKNOWN"}"}`);
      else if (kind === this.held) this.#waiting.push(pass);
      else pass();
    });
  }

  release() {
    this.held = "";
    for (const pass of this.#waiting.splice(0)) pass();
  }
}

const test = base.extend({
  /** Returns a function that starts Sabot and the site, and opens the site's page. */
  openSite: async ({ browser, casino }, use) => {
    const origin = `http://127.0.0.1:${await freePort()}`;
    const link = new WalletLink(origin);
    const context = await browser.newContext({ locale: "en-GB", ...screens.desktop });
    let program = null;
    await use(async (settings) => {
      await casino.start(`money = "real"\n${settings}accept_time = "10s"\n`);
      const admin = casino.staff("Ada", "admin");
      const flags = ["-wallet", "-listen", new URL(origin).host, "-sabot", casino.url, "-table", "studio"];
      program = spawn(example, flags, { env: { SABOT_ADMIN: admin.token } });
      await once(program.stdout, "data");
      const { wallet } = await admin.call("GET", "/admin/operators/example");
      const url = `http://127.0.0.1:${await listen(link.server)}/wallet`;
      await admin.call("PUT", "/admin/operators/example", { wallet: { ...wallet, url } });
      const page = await context.newPage();
      await page.goto(origin);
      return { admin, link, origin, page, game: page.frameLocator("iframe"), own: page.locator("output") };
    });
    program?.kill();
    link.server.closeAllConnections();
    link.server.close();
    await context.close();
  },
});

async function picture(page, name) {
  await keepScreenshot(page, `wallet-${name}`);
}

const asAdmin = (admin) => ({ ...screens.desktop, extraHTTPHeaders: { Authorization: `Bearer ${admin.token}` } });

test("a player of the example site wins, and the site's own balance changes", async ({ casino, openSite, visit }) => {
  const { admin, link, origin, page, game, own } = await openSite(studio());
  await admin.openFirstRound();
  const desk = await visit("/staff/tables/studio", asAdmin(admin));
  await button(desk, "Take the table").click();
  await expect(meter(game, "balance")).toHaveText("€1,000.00");
  await betsOpen(game);
  await spot(game, "banker").click();
  await expect(meter(game, "balance")).toHaveText("€990.00");
  await expect(own).toHaveText("1000.00");

  link.held = "bet";
  const closed = admin.do("close");
  await expect(desk.locator("main")).toContainText("Touch no card or die yet");
  await expect(game.locator(".call")).toContainText("No more bets");
  await picture(desk, "console");
  link.release();
  expect((await closed).phase).toBe("dealing");
  await expect(notices(game)).toContainText(["Bets accepted."]);
  await expect(own).toHaveText("990.00");
  await picture(page, "accepted");
  await admin.deal(coups.bankerNaturalPair);
  await admin.do("confirm");
  await expect(own).toHaveText("1009.50");
  await expect(meter(game, "balance")).toHaveText("€1,009.50");

  await admin.do("open");
  await betsOpen(game);
  await spot(game, "player").click();
  await expect(meter(game, "balance")).toHaveText("€999.50");
  link.broken = "bet";
  await admin.do("close");
  await expect(notices(game).last()).toContainText(
    "#studio.2 were not accepted, and are off the table. That is above a limit",
  );
  await expect(meter(game, "balance")).toHaveText("€1,009.50");
  await expect(meter(game, "bet")).toHaveText("€0.00");
  await picture(page, "refused");

  link.broken = "";
  await admin.call("PUT", "/admin/operators/example", {
    wallet: { ...(await admin.call("GET", "/admin/operators/example")).wallet, url: `${origin}/wallet` },
  });
  const token = await (await fetch(`${origin}/token?player=tester`)).text();
  const report = casino.run(
    "wallet",
    "check",
    "--operator",
    "example",
    "--user",
    "tester",
    "--token",
    token,
    "--game",
    "studio",
  );
  expect(report.split("\n").map((line) => line.slice(0, 2))).toEqual(Array(11).fill("ok"));
  casino.run("audit");
});

test("a Dice52 stake that wins on a later throw reaches the wallet", async ({ openSite }) => {
  const { admin, game, own } = await openSite(diceStudio);
  await admin.do("open");
  await dicePhase(game, "betting");
  await tapField(game, "odds-4");
  await expect(meter(game, "balance")).toHaveText("€985.00");
  await admin.playThrows("1-2 2-2 1-5 5-6");
  await expect(own).toHaveText("1005.00");
  await expect(meter(game, "balance")).toHaveText("€1,005.00");
});

test("a solo win that is stuck is shown in the office, and is paid when staff retry it", async ({
  openSite,
  visit,
}) => {
  const { admin, link, game, own } = await openSite(soloStudio(false));
  link.broken = "win";
  await bet(game, "player", "banker", "tie");
  await deal(game);
  await expect(own).toHaveText("970.00");
  const office = await visit("/office/wallets", asAdmin(admin));
  await expect(async () => {
    await office.reload();
    await expect(office.locator(".card")).toContainText("RS_ERROR_UNKNOWN", { timeout: 500 });
  }).toPass();
  await expectAccessible(office);
  await saveScreenshot(office, "wallets");
  link.broken = "";
  await button(office, "Retry now").click();
  await expect(own).not.toHaveText("970.00");
  await expect(async () => {
    const shown = await meter(game, "balance").textContent();
    expect(shown.replace(/[€,]/g, "")).toBe(await own.textContent());
  }).toPass();
});
