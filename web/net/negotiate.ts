// WebRTC signalling by WHIP (to publish) and WHEP (to watch). Both POST one SDP offer, and DELETE the session at the
// end.

import type { Grant, ICEServer, Problem } from "../wire.ts";
import { localProblem, Refused, request, withCallerRole } from "./api.ts";
import { authorizationHeader } from "./pass.ts";

const gatheringLimit = 1500;
const requestTimeout = 10_000;
/** The statuses with which WHEP services refuse an offer that lacks their codec. */
const unacceptableOffer = [406, 422];

/** Returns a peer connection that closes when `until` is aborted. It contacts only the given STUN and TURN servers. */
export function newPeer(iceServers: ICEServer[], until: AbortSignal): RTCPeerConnection {
  const peer = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
  until.addEventListener("abort", () => peer.close());
  return peer;
}

/** Resolves when the peer has gathered its ICE candidates, or after `gatheringLimit`. */
function iceGatheringDone(peer: RTCPeerConnection): Promise<void> {
  return new Promise((done) => {
    setTimeout(done, gatheringLimit);
    peer.addEventListener("icecandidate", (event) => {
      if (!event.candidate) done();
    });
  });
}

/** Sends a request to this server with the caller's token, or to an outside service without it. */
function send(address: string, isOwn: boolean, init: RequestInit): Promise<Response> {
  return fetch(isOwn ? withCallerRole(address) : address, {
    ...init,
    headers: { ...init.headers, ...(isOwn && authorizationHeader()) },
    signal: AbortSignal.timeout(requestTimeout),
  });
}

async function refusalOf(response: Response, isOwn: boolean): Promise<Refused> {
  if (isOwn) return new Refused((await response.json()) as Problem);
  return new Refused(localProblem(unacceptableOffer.includes(response.status) ? "bad_offer" : "unavailable"));
}

/**
 * Offers the peer's tracks at a path on this server, or at an outside address. It returns the address of the session,
 * which is ended when `until` is aborted. `token` is for an outside address that needs one.
 */
export async function negotiate(
  peer: RTCPeerConnection,
  address: string,
  until: AbortSignal,
  token?: string,
): Promise<string | undefined> {
  const isOwn = address.startsWith("/");
  const complete = iceGatheringDone(peer);
  await peer.setLocalDescription();
  // Sabot's own relay does not need the browser's ICE candidates, so only an outside service waits for them.
  if (!isOwn) await complete;
  const headers = { "Content-Type": "application/sdp", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await send(address, isOwn, { method: "POST", headers, body: peer.localDescription?.sdp });
  if (!response.ok) throw await refusalOf(response, isOwn);
  const location = response.headers.get("Location");
  const session = location ? new URL(location, response.url).href : undefined;
  // A failed DELETE does no harm: the other side ends the session by itself after a timeout.
  const end = (): void => {
    if (session) send(session, isOwn, { method: "DELETE", keepalive: true }).catch(() => undefined);
  };
  if (until.aborted) {
    end();
    return undefined;
  }
  until.addEventListener("abort", end);
  addEventListener("pagehide", end, { signal: until });
  await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
  return session;
}

/** Negotiates with MediaMTX, after fetching its address and a token from a path of this server's API. */
export async function negotiateByGrant(peer: RTCPeerConnection, grants: string, until: AbortSignal): Promise<void> {
  const { url, token } = await request<Grant>("POST", grants);
  if (!until.aborted) await negotiate(peer, url, until, token);
}

/** Reports whether this server can be reached and still has the session. */
export async function sessionExists(session: string): Promise<boolean> {
  const response = await send(session, true, { method: "GET" }).catch(() => undefined);
  return response?.ok === true;
}
