// WHIP and WHEP: one offer by POST, and a DELETE at the end.

import type { ICEServer, Problem } from "../wire.ts";
import { asCaller, localProblem, Refused } from "./api.ts";

import { passHeader } from "./pass.ts";

const gatheringLimit = 1500;
const patience = 10_000;
/** The statuses with which WHEP services refuse an offer that lacks their codec. */
const unacceptableOffer = [406, 422];

/** A connection that lasts until `until` is aborted. It contacts no STUN or TURN server but those given. */
export function newPeer(iceServers: ICEServer[], until: AbortSignal): RTCPeerConnection {
  const peer = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
  until.addEventListener("abort", () => peer.close());
  return peer;
}

function gathered(peer: RTCPeerConnection): Promise<void> {
  return new Promise((done) => {
    setTimeout(done, gatheringLimit);
    peer.addEventListener("icecandidate", (event) => event.candidate || done());
  });
}

/** Sends a request to this server with the caller's token, or to an outside service without it. */
function send(address: string, isOwn: boolean, init: RequestInit): Promise<Response> {
  return fetch(isOwn ? asCaller(address) : address, {
    ...init,
    headers: { ...init.headers, ...(isOwn && passHeader()) },
    signal: AbortSignal.timeout(patience),
  });
}

async function refusalOf(response: Response, isOwn: boolean): Promise<Refused> {
  if (isOwn) return new Refused((await response.json()) as Problem);
  return new Refused(localProblem(unacceptableOffer.includes(response.status) ? "bad_offer" : "unavailable"));
}

/**
 * Offers the peer's tracks at a path on this server, or at an outside address. It returns the address of the session,
 * which is ended when `until` is aborted.
 */
export async function negotiate(
  peer: RTCPeerConnection,
  address: string,
  until: AbortSignal,
): Promise<string | undefined> {
  const isOwn = address.startsWith("/");
  const complete = gathered(peer);
  await peer.setLocalDescription();
  // This server's relay has no use for the browser's addresses.
  if (!isOwn) await complete;
  const headers = { "Content-Type": "application/sdp" };
  const response = await send(address, isOwn, { method: "POST", headers, body: peer.localDescription?.sdp });
  if (!response.ok) throw await refusalOf(response, isOwn);
  const location = response.headers.get("Location");
  const session = location ? new URL(location, response.url).href : undefined;
  // The other side also notices by itself, only later.
  const end = (): unknown =>
    session && send(session, isOwn, { method: "DELETE", keepalive: true }).catch(() => undefined);
  if (until.aborted) return void end();
  until.addEventListener("abort", end);
  addEventListener("pagehide", end, { signal: until });
  await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
  return session;
}

/** Reports whether this server can be reached and still has the session. */
export async function isHeld(session: string): Promise<boolean> {
  const response = await send(session, true, { method: "GET" }).catch(() => undefined);
  return response?.ok === true;
}
