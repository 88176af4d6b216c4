// The example site of an operator, in front of a test's own server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { example } from "./build.ts";
import { studio } from "./casino.ts";
import { test as base, screens } from "./fixtures.ts";

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

export async function freePort() {
  const probe = createServer();
  const port = await listen(probe);
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** Runs in each frame: blocks storage in embedded frames, as the strictest browsers do. */
function blockStorage() {
  const refuse = () => {
    throw new DOMException("blocked", "SecurityError");
  };
  if (window !== top) {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
  }
}

/**
 * A proxy between the site and Sabot. Set `fault` to "lost answers" or "wrong key" to break the requests that pass
 * through.
 */
class Link {
  fault = "none";

  constructor(casino) {
    this.server = createServer((incoming, outgoing) => {
      const headers = { ...incoming.headers, host: new URL(casino.url).host };
      if (this.fault === "wrong key") headers.authorization = "Bearer wrong";
      const onward = request(casino.url + incoming.url, { method: incoming.method, headers }, (answer) => {
        if (this.fault === "lost answers") outgoing.destroy();
        else answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      });
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    });
  }
}

export const test = base.extend({
  /** Starts the site with real money and a studio table with betting open. `page` is still blank. */
  site: async ({ browser, casino }, use) => {
    // The site is on localhost and Sabot on 127.0.0.1, so the browser treats them as different sites.
    const origin = `http://localhost:${await freePort()}`;
    await casino.start(`money = "real"\n[operator]\nframe_origins = ["${origin}"]\n${studio()}`);
    const dealer = casino.staff("Ana");
    await dealer.openFirstRound();
    const link = new Link(casino);
    const sabot = `http://127.0.0.1:${await listen(link.server)}`;
    const env = { SABOT_KEY: casino.run("key", "add", "example") };
    const program = spawn(example, ["-listen", new URL(origin).host, "-sabot", sabot, "-table", "studio"], { env });
    const context = await browser.newContext({ locale: "de-DE", ...screens.desktop });
    try {
      await once(program.stdout, "data");
      await context.addInitScript(blockStorage);
      const page = await context.newPage();
      await use({ origin, dealer, link, page, game: page.frameLocator("iframe") });
    } finally {
      program.kill();
      link.server.close();
      await context.close();
    }
  },
});
