import { type Cents, cents, useCurrency } from "../locales/format.ts";
import { setPreferences } from "../model/preferences.ts";
import { Signal } from "../model/signal.ts";
import type { Balance, Guest, Jackpot, Me, Pass, Protection, Site } from "../wire.ts";
import { get, localProblem, Refused, request } from "./api.ts";
import { currentPass, savePass } from "./pass.ts";

/** The site's settings, and the current player with their balance and limits. */
export class Session {
  readonly site: Site;
  /** 0 for a visitor who cannot play here. */
  readonly playerId: number;
  nickname: string;
  readonly balance = new Signal<Cents>(0);
  readonly jackpot = new Signal<Jackpot>({ version: 0, pools: {}, winners: [] });
  readonly protection = new Signal<Protection | undefined>(undefined);
  #balanceVersion = 0;

  /**
   * Loads the session. An unknown visitor becomes a guest, if the site has guests. Tabs that open at the same time take
   * a lock, so they share one guest.
   */
  static async open(): Promise<Session> {
    await followLaunch();
    const usesLock = !currentPass() && "locks" in navigator && window === window.top;
    const site = await (usesLock
      ? navigator.locks.request("sabot.guest", loadSiteOrBecomeGuest)
      : loadSiteOrBecomeGuest());
    useCurrency(site.currency);
    return new Session(site);
  }

  constructor(site: Site) {
    this.site = site;
    this.playerId = site.you?.role === "player" ? site.you.id : 0;
    this.nickname = site.you?.nickname ?? "";
    if (site.you) this.updateMe(site.you);
  }

  /** Balances arrive by HTTP and by WebSocket, in any order. Only a newer version replaces the current one. */
  updateBalance(balance: Balance | undefined): void {
    if (!balance || balance.version <= this.#balanceVersion) return;
    this.#balanceVersion = balance.version;
    this.balance.value = cents(balance.amount);
  }

  updateJackpot(jackpot: Jackpot | undefined): void {
    const known = this.jackpot.value;
    if (jackpot && jackpot.version >= known.version && JSON.stringify(jackpot) !== JSON.stringify(known)) {
      this.jackpot.value = jackpot;
    }
  }

  updateProtection(protection: Protection | undefined): void {
    if (protection && JSON.stringify(protection) !== JSON.stringify(this.protection.value)) {
      this.protection.value = protection;
    }
  }

  updateMe(me: Me): void {
    // A new era means that the server was restored from a backup. The page's versions would then hide its updates.
    if (me.era !== this.site.you?.era) location.reload();
    this.nickname = me.nickname;
    this.updateProtection(me.protection);
    this.updateBalance({ amount: me.balance, version: me.balance_version });
  }

  async refresh(): Promise<void> {
    if (!this.playerId) return;
    try {
      this.updateMe(await get<Me>("/me"));
    } catch (error) {
      if (error instanceof Refused && error.problem.code === "no_token") this.restartAsVisitor();
      else throw error;
    }
  }

  /** Reloads the page when the server no longer knows this player, for example after the cookie was deleted. */
  restartAsVisitor(): void {
    if (this.playerId) location.reload();
  }
}

/**
 * Exchanges the code in `#launch=CODE` for a pass. The code works only once, so it is then removed from the address.
 */
async function followLaunch(): Promise<void> {
  const launch = /^#launch=(\w+)/.exec(location.hash)?.[1];
  if (!launch) return;
  const given = await request<Pass>("POST", "/passes", { launch });
  savePass(given);
  history.replaceState(null, "", location.pathname);
  if (given.language) setPreferences({ language: given.language });
}

async function loadSiteOrBecomeGuest(): Promise<Site> {
  const site = await get<Site>("/site");
  if (site.you || !site.guests) return site;
  await request<Guest>("POST", "/guests");
  const known = await get<Site>("/site");
  if (!known.you) throw new Refused(localProblem("no_cookie"));
  return known;
}
