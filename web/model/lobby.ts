// The model of the lobby.

import type { Jackpot, Listing, Message } from "../wire.ts";

export interface LobbyModel {
  /** Undefined until the lobby has arrived. */
  tables?: Listing[];
  /** Undefined if no table plays for it. */
  jackpot?: Jackpot;
}

/** Returns the model after one message of the lobby's subscription. A listing that has not changed stays the same object. */
export function reduceLobby(model: LobbyModel, { lobby, listings, jackpot }: Message): LobbyModel {
  if (lobby) return { ...model, tables: lobby.tables };
  if (jackpot && jackpot.version >= (model.jackpot?.version ?? 0)) return { ...model, jackpot };
  if (!listings) return model;
  return { ...model, tables: model.tables?.map((listing) => withChanges(listing, listings[listing.id])) };
}

function withChanges(listing: Listing, changes: Record<string, unknown> | undefined): Listing {
  if (!changes) return listing;
  const fields = Object.entries({ ...listing, ...changes }).filter(([, value]) => value !== null);
  return Object.fromEntries(fields) as Listing;
}
