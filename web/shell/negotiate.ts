// WHIP and WHEP: one offer by POST, and a DELETE at the end.

import type { ICEServer, Problem } from "../wire.ts";
import { asCaller, localProblem, Refused } from "./api.ts";

import { passHeader } from "./pass.ts";

const gatheringLimit = 1500;
const patience = 10_000;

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

/** Offers the peer's tracks at a path on this server, or at an outside address. */
export async function negotiate(peer: RTCPeerConnection, address: string, until: AbortSignal): Promise<void> {
  const isOwn = address.startsWith("/");
  const send = (to: string, init: RequestInit): Promise<Response> =>
    fetch(isOwn ? asCaller(to) : to, {
      ...init,
      headers: { ...init.headers, ...(isOwn && passHeader()) },
      signal: AbortSignal.timeout(patience),
    });
  const complete = gathered(peer);
  await peer.setLocalDescription();
  // This server's relay has no use for the browser's addresses.
  if (!isOwn) await complete;
  const headers = { "Content-Type": "application/sdp" };
  const response = await send(address, { method: "POST", headers, body: peer.localDescription?.sdp });
  if (!response.ok) throw new Refused(isOwn ? ((await response.json()) as Problem) : localProblem("unavailable"));
  const session = response.headers.get("Location");
  // The other side also notices by itself, only later.
  const end = (): unknown =>
    session && send(new URL(session, response.url).href, { method: "DELETE", keepalive: true }).catch(() => undefined);
  if (until.aborted) return void end();
  until.addEventListener("abort", end);
  addEventListener("pagehide", end, { signal: until });
  await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
}
