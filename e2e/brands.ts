// Two operators in two currencies, for the tests of both their players' pages and the back office.

import { Caller } from "./casino.ts";

/** Draws a logo in a blank page, and returns it as the contents of a PNG file. */
export async function drawLogo(browser) {
  const page = await browser.newPage();
  await page.setContent(`<b style="display: inline-block; padding: 8px; font: 64px serif; color: #ffb7c5">✿ 桜</b>`);
  const logo = await page.locator("b").screenshot({ omitBackground: true });
  await page.close();
  return logo;
}

/** Adds the operators "alpen", in euros, and "sakura", in yen at 160 to the euro and with limits a hundred times the table's. */
export async function addBrands(casino, sakurasSettings = {}) {
  const admin = casino.staff("Root", "admin");
  await admin.call("PUT", "/admin/currencies/JPY", { rate: "160", multiplier: 100 });
  await admin.call("PUT", "/admin/operators/alpen", { name: "Alpen Casino", felt_colour: "#14365c", minimum_age: 18 });
  await admin.call("PUT", "/admin/operators/sakura", {
    name: "Sakura",
    currencies: ["JPY"],
    revenue_share: "12%",
    accent_colour: "#ffb7c5",
    felt_colour: "#5a1230",
    minimum_age: 20,
    help_url: "https://help.example/",
    ...sakurasSettings,
  });
  return { admin, alpen: new Site(casino, "alpen"), sakura: new Site(casino, "sakura") };
}

/** An operator's server. Each has one player, and both call theirs "1001". */
export class Site extends Caller {
  constructor(casino, operator) {
    super(casino, casino.run("key", "add", `${operator}-site`, "--operator", operator));
  }

  async addPlayer(nickname, amount) {
    await this.call("POST", "/operator/players", { player: "1001", nickname });
    await this.call("POST", "/operator/transactions", { id: "first", player: "1001", type: "deposit", amount });
  }

  /** Returns the path of a new launch link. */
  async launch(choices = { table: "studio" }) {
    const { url } = await this.call("POST", "/operator/players/1001/launches", choices);
    return url.replace(this.casino.url, "");
  }

  /** Returns the player as a caller of the API. */
  async signIn() {
    const [, launch] = (await this.launch()).split("#launch=");
    const { token } = await new Caller(this.casino).call("POST", "/passes", { launch });
    return new Caller(this.casino, token);
  }
}
