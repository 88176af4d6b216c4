import { Signal } from "../kit/signal.ts";
import { type Cents, cents, useCurrency } from "../locales/format.ts";
import type { Balance, Guest, Me, Site } from "../wire.ts";
import { get, request } from "./api.ts";

/** The server's settings, and the player whom it knows this browser as. */
export class Session {
  readonly site: Site;
  /** 0 for a visitor who cannot play here. */
  readonly playerId: number;
  readonly nickname: Signal<string>;
  readonly balance = new Signal<Cents>(0);
  #balanceVersion = 0;

  /** A visitor whom the server does not know becomes a guest. */
  static async open(): Promise<Session> {
    const site = await get<Site>("/site");
    useCurrency(site.currency);
    return new Session(site, site.you ?? (site.guests ? await request<Guest>("POST", "/guests") : undefined));
  }

  constructor(site: Site, me: Me | undefined) {
    this.site = site;
    this.playerId = me?.id ?? 0;
    this.nickname = new Signal(me?.nickname ?? "");
    if (me) this.noteMe(me);
  }

  /** Readings come by several ways and in any order, and only a newer one counts. */
  noteBalance(balance: Balance | undefined): void {
    if (!balance || balance.version <= this.#balanceVersion) return;
    this.#balanceVersion = balance.version;
    this.balance.value = cents(balance.amount);
  }

  noteMe(me: Me): void {
    if (me.nickname !== this.nickname.value) this.nickname.value = me.nickname;
    this.noteBalance({ amount: me.balance, version: me.balance_version });
  }

  async refresh(): Promise<void> {
    if (this.playerId) this.noteMe(await get<Me>("/me"));
  }
}
