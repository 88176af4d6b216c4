import { type Cents, useCurrency, useMultiplier } from "../locales/format.ts";
import { languageOf } from "../locales/language.ts";
import { ShownBalance } from "../model/balance.ts";
import { Notices } from "../model/notices.ts";
import { setPreferences } from "../model/preferences.ts";
import { Signal } from "../model/signal.ts";
import type { Balance, Guest, Me, Message, Pass, Protection, Site } from "../wire.ts";
import { get, localProblem, Refused, request } from "./api.ts";
import { askOtherTabsForPass, confirmIdentity, currentPass, savePass } from "./pass.ts";
import { Payments } from "./payments.ts";
import { Stream } from "./stream.ts";

/** In milliseconds. */
const walletInterval = 30_000;

const balanceOf = (me: Me | undefined): Balance => ({ amount: me?.balance ?? "0", version: me?.balance_version ?? 0 });

/** The site's settings, the current player with their balance and limits, and the stream that keeps them up to date. */
export class Session {
  readonly site: Site;
  /** 0 for a visitor who cannot play here. */
  readonly playerId: number;
  nickname: string;
  readonly balance: Signal<Cents>;
  readonly protection: Signal<Protection | undefined>;
  readonly payments: Payments;
  readonly notices = new Notices();
  readonly stream = new Stream((message) => this.#receive(message));
  readonly #shownBalance: ShownBalance;

  /**
   * Loads the session. An unknown visitor becomes a guest, if the site has guests. Tabs that open at the same time take
   * a lock, so they share one guest.
   */
  static async open(): Promise<Session> {
    await followLaunch();
    await askOtherTabsForPass();
    const usesLock = !currentPass() && "locks" in navigator && window === window.top;
    const site = await (usesLock
      ? navigator.locks.request("sabot.guest", loadSiteOrBecomeGuest)
      : loadSiteOrBecomeGuest());
    if (site.you) confirmIdentity();
    useCurrency(site.currency, site.decimals);
    useMultiplier(site.you?.multiplier);
    return new Session(site);
  }

  constructor(site: Site) {
    this.site = site;
    this.playerId = site.you?.role === "player" ? site.you.id : 0;
    this.nickname = site.you?.nickname ?? "";
    this.payments = new Payments(this.playerId);
    this.protection = new Signal(site.you?.protection);
    this.#shownBalance = new ShownBalance(balanceOf(site.you));
    this.balance = this.#shownBalance.amount;
    if (site.you?.wallet) this.#followWallet();
  }

  /**
   * Polls a balance that is kept in the operator's wallet. It can change without this server's knowledge, for example by a
   * deposit on the operator's site.
   */
  #followWallet(): void {
    const ask = (): void => {
      if (!document.hidden) this.refresh().catch(() => undefined);
    };
    setInterval(ask, walletInterval);
    addEventListener("focus", ask);
    document.addEventListener("visibilitychange", ask);
  }

  /** Notes a balance from a table. Its change is shown only when the returned function is called. */
  holdBalance(balance: Balance | undefined): () => void {
    return balance ? this.#shownBalance.hold(balance) : () => undefined;
  }

  updateProtection(protection: Protection | undefined): void {
    if (protection && JSON.stringify(protection) !== JSON.stringify(this.protection.value)) {
      this.protection.value = protection;
    }
  }

  /** Updates the session from the server's description of the player. */
  updateMe(me: Me): void {
    this.#checkIdentity(me);
    this.nickname = me.nickname;
    useMultiplier(me.multiplier);
    this.updateProtection(me.protection);
    // This balance could include a win whose cards have not been shown yet. So it is used only while the stream is down.
    if (!this.stream.isOnline) this.#shownBalance.take(balanceOf(me));
  }

  async refresh(): Promise<void> {
    if (!this.playerId) return;
    try {
      this.updateMe(await get<Me>("/me"));
    } catch (error) {
      if (error instanceof Refused && error.problem.code === "no_token") this.#checkIdentity(undefined);
      else throw error;
    }
  }

  #receive({ type, welcome, balance, protection }: Message): void {
    // The news that was lost may have included a change of the player's limits.
    if (type === "resync") this.refresh().catch(() => undefined);
    if (welcome) this.#checkIdentity(welcome.you);
    if (welcome?.you) this.updateMe(welcome.you);
    const current = welcome?.you ? balanceOf(welcome.you) : balance;
    if (current) this.#shownBalance.take(current);
    this.updateProtection(protection);
  }

  /**
   * Reloads the page if the server takes its caller for someone else, for example after the cookie was deleted. So does
   * a new era, which means that the server was restored from a backup: the page's versions would hide its updates.
   */
  #checkIdentity(me: Me | undefined): void {
    const known = this.site.you;
    if (known && (me?.id !== known.id || me.era !== known.era)) location.reload();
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
  history.replaceState(null, "", location.pathname + location.search);
  if (given.language) setPreferences({ language: languageOf(given.language) ?? "en" });
}

async function loadSiteOrBecomeGuest(): Promise<Site> {
  const site = await get<Site>("/site");
  if (site.you || !site.guests) return site;
  await request<Guest>("POST", "/guests");
  const known = await get<Site>("/site");
  if (!known.you) throw new Refused(localProblem("no_cookie"));
  return known;
}
