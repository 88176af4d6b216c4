import { type Cents, cents, useCurrency } from "../locales/format.ts";
import { prefer } from "../model/preferences.ts";
import { Signal } from "../model/signal.ts";
import type { Balance, Guest, Jackpot, Me, Pass, Protection, Site } from "../wire.ts";
import { get, localProblem, Refused, request } from "./api.ts";
import { keepPass, pass } from "./pass.ts";

/** The server's settings, and the player whom it knows this browser as. */
export class Session {
  readonly site: Site;
  /** 0 for a visitor who cannot play here. */
  readonly playerId: number;
  nickname: string;
  readonly balance = new Signal<Cents>(0);
  readonly jackpot = new Signal<Jackpot>({ version: 0, pools: {}, winners: [] });
  readonly protection = new Signal<Protection | undefined>(undefined);
  #balanceVersion = 0;

  /** A visitor whom the server does not know becomes a guest. Tabs that open together take turns, and become one. */
  static async open(): Promise<Session> {
    await followLaunch();
    const takesTurns = !pass() && "locks" in navigator && window === window.top;
    const site = await (takesTurns ? navigator.locks.request("sabot.guest", enter) : enter());
    useCurrency(site.currency);
    return new Session(site);
  }

  constructor(site: Site) {
    this.site = site;
    this.playerId = site.you?.role === "player" ? site.you.id : 0;
    this.nickname = site.you?.nickname ?? "";
    if (site.you) this.noteMe(site.you);
  }

  /** Readings come by several ways and in any order, and only a newer one counts. */
  noteBalance(balance: Balance | undefined): void {
    if (!balance || balance.version <= this.#balanceVersion) return;
    this.#balanceVersion = balance.version;
    this.balance.value = cents(balance.amount);
  }

  noteJackpot(jackpot: Jackpot | undefined): void {
    const known = this.jackpot.value;
    if (jackpot && jackpot.version >= known.version && JSON.stringify(jackpot) !== JSON.stringify(known)) {
      this.jackpot.value = jackpot;
    }
  }

  noteProtection(protection: Protection | undefined): void {
    if (protection && JSON.stringify(protection) !== JSON.stringify(this.protection.value))
      this.protection.value = protection;
  }

  noteMe(me: Me): void {
    // The server has gone back to a backup, so all that the page knows seems newer than the truth.
    if (me.era !== this.site.you?.era) location.reload();
    this.nickname = me.nickname;
    this.noteProtection(me.protection);
    this.noteBalance({ amount: me.balance, version: me.balance_version });
  }

  async refresh(): Promise<void> {
    if (!this.playerId) return;
    try {
      this.noteMe(await get<Me>("/me"));
    } catch (error) {
      if (error instanceof Refused && error.problem.code === "no_token") this.forgotten();
      else throw error;
    }
  }

  /** Starts again when the server no longer knows this player, as after the cookie was deleted. */
  forgotten(): void {
    if (this.playerId) location.reload();
  }
}

/** A launch link works once, so it leaves the address as soon as it has been used. */
async function followLaunch(): Promise<void> {
  const launch = /^#launch=(\w+)/.exec(location.hash)?.[1];
  if (!launch) return;
  const given = await request<Pass>("POST", "/passes", { launch });
  keepPass(given);
  history.replaceState(null, "", location.pathname);
  if (given.language) prefer({ language: given.language });
}

async function enter(): Promise<Site> {
  const site = await get<Site>("/site");
  if (site.you || !site.guests) return site;
  await request<Guest>("POST", "/guests");
  const known = await get<Site>("/site");
  if (!known.you) throw new Refused(localProblem("no_cookie"));
  return known;
}
