// Runs the real server on a temporary database, and drives it through the API as staff or as a player.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { program, sql } from "./build.ts";

/** Settings for a baccarat table with a human dealer, so that a test chooses every card. */
export const studio = (more = "") => `
[[table]]
id = "studio"
game = "baccarat"
dealer = "human"
${more.includes("betting_time") ? "" : 'betting_time = "90s"'}
${more}
`;

/** Settings for several such tables, with the ids t1, t2 and so on. */
export const studios = (count, more = "") =>
  Array.from({ length: count }, (_, i) =>
    studio(`name = "Table ${i + 1}"\n${more}`).replace("studio", `t${i + 1}`),
  ).join("");

/** Settings for a Dice52 table with a human dealer, so that a test chooses every throw. */
export const diceStudio = `
[[table]]
id = "studio"
game = "dice52"
dealer = "human"
betting_time = "90s"
between_throws = "90s"
`;

/**
 * Settings for a solo table. With `withBonus`, a stake of 2,000.00 always starts a bonus. Without it, practically no
 * stake does.
 */
export const soloStudio = (withBonus, more = "") => `
[jackpot]
stake_per_bonus = "${withBonus ? "2000" : "999999999999"}"
[[table]]
id = "studio"
game = "solo-baccarat"
max_bet = "2000"
${more}
`;

export class Casino {
  url = "http://127.0.0.1:0";
  /** The other servers on this machine that pages may contact. */
  otherOrigins = [];
  #helpers = [];
  #folder = mkdtempSync(join(tmpdir(), "sabot-"));
  #server;

  async start(settings) {
    if (settings !== undefined) writeFileSync(join(this.#folder, "sabot.toml"), settings);
    const args = ["serve", "--listen", new URL(this.url).host, "--config", "sabot.toml"];
    this.#server = spawn(program, args, { cwd: this.#folder, stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = await Promise.race([once(this.#server.stdout, "data"), once(this.#server, "exit")]);
    [this.url, this.adminLink] = String(greeting).match(/http:\S+/g) ?? [];
    if (!this.url) throw new Error("the server did not start");
  }

  async kill() {
    const wasRunning = this.#server?.kill("SIGKILL");
    if (wasRunning) await once(this.#server, "exit");
  }

  async restore(backup) {
    await this.kill();
    const data = join(this.#folder, "sabot-data");
    rmSync(data, { recursive: true });
    cpSync(join(this.#folder, backup), join(data, "sabot.db"));
    await this.start();
  }

  /** Returns the full path of a file in the server's working folder. */
  file(name) {
    return join(this.#folder, name);
  }

  /** Starts another program, which is stopped with the server. */
  startHelper(command, args, options = {}) {
    const helper = spawn(command, args, { cwd: this.#folder, stdio: ["pipe", "pipe", "inherit"], ...options });
    this.#helpers.push(helper);
    return helper;
  }

  async close() {
    const running = this.#helpers.filter((helper) => helper.kill("SIGKILL"));
    await Promise.all(running.map((helper) => once(helper, "exit")));
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  run(...args) {
    return execFileSync(program, args, { cwd: this.#folder, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Runs SQL directly on the server's database file. */
  sql(statements) {
    execFileSync(sql, [join("sabot-data", "sabot.db"), statements], { cwd: this.#folder });
  }

  staff(name, role = "dealer") {
    return new Caller(this, this.run("staff", "add", name, "--role", role));
  }

  async guest() {
    const { token } = await new Caller(this).call("POST", "/guests");
    return new Caller(this, token);
  }
}

/** Calls the API with one person's token. Its commands go to one table. */
export class Caller {
  /** Varies the cards of `playResults`, so that a shoe does not run out of any. */
  #roundsPlayed = 0;

  constructor(casino, token, table = "studio") {
    this.casino = casino;
    this.token = token;
    this.table = table;
  }

  /** Returns the same person at another table. */
  at(table) {
    return new Caller(this.casino, this.token, table);
  }

  async call(method, path, body) {
    const headers = {
      "Content-Type": "application/json",
      ...(this.token && { Authorization: `Bearer ${this.token}` }),
    };
    const response = await fetch(`${this.casino.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.detail}`);
    return answer;
  }

  getTable() {
    return this.call("GET", `/tables/${this.table}`);
  }

  async do(type, fields = {}) {
    const { round } = await this.getTable();
    return this.call("POST", `/tables/${this.table}/commands`, { id: randomUUID(), round, type, ...fields });
  }

  async deal(cards) {
    for (const card of cards.split(" ")) await this.do("card", { card });
  }

  /** Plays throws, such as "3-4 2-2", as the croupier. Betting must be open before, and is open again afterwards. */
  async playThrows(rolls) {
    for (const roll of rolls.split(" ")) {
      await this.do("close");
      await this.do("roll", { dice: roll.split("-").map(Number) });
      await this.do("confirm");
      await this.do("open");
    }
  }

  /** Starts a shoe and its first round. */
  async openFirstRound() {
    await this.do("new-shoe");
    await this.deal("3C");
    await this.do("open");
  }

  /** Plays a round for each letter, such as "BPT", with that winner. Betting must be open before, and is open afterwards. */
  async playResults(results) {
    for (const winner of results) {
      const suit = "CDHS"[this.#roundsPlayed % 4];
      const ranks =
        this.#roundsPlayed % 8 < 4 ? { P: "98TJ", B: "89TJ", T: "88TJ" } : { P: "4256", B: "2465", T: "2266" };
      this.#roundsPlayed++;
      await this.finishRound([...ranks[winner]].map((rank) => rank + suit).join(" "));
      await this.do("open");
    }
  }

  async finishRound(cards) {
    await this.do("close");
    await this.deal(cards);
    await this.do("confirm");
  }
}
