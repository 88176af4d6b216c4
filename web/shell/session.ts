import { Signal } from "../kit/signal.ts";
import { type Cents, cents, useCurrency } from "../locales/format.ts";
import type { Balance, Guest, Jackpot, Me, Site } from "../wire.ts";
import { get, localProblem, Refused, request } from "./api.ts";

/** The server's settings, and the player whom it knows this browser as. */
export class Session {
  readonly site: Site;
  /** 0 for a visitor who cannot play here. */
  readonly playerId: number;
  nickname: string;
  readonly balance = new Signal<Cents>(0);
  readonly jackpot = new Signal<Jackpot>({ version: 0, pools: {}, winners: [] });
  #balanceVersion = 0;

  /** A visitor whom the server does not know becomes a guest. Tabs that open together take turns, and become one. */
  static async open(): Promise<Session> {
    const site = await ("locks" in navigator ? navigator.locks.request("sabot.guest", enter) : enter());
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

  noteMe(me: Me): void {
    this.nickname = me.nickname;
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

async function enter(): Promise<Site> {
  const site = await get<Site>("/site");
  if (site.you || !site.guests) return site;
  await request<Guest>("POST", "/guests");
  const known = await get<Site>("/site");
  if (!known.you) throw new Refused(localProblem("no_cookie"));
  return known;
}
