import { cents, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Problem } from "../wire.ts";

import { passHeader } from "./pass.ts";

export const apiRoot = "/api/v1";

/** The console asks to be known by its own cookie, so that one browser can deal in one tab and play in another. */
export const asCaller = (address: string): string =>
  location.pathname.startsWith("/staff") ? `${address}${address.includes("?") ? "&" : "?"}as=staff` : address;
const patience = 15_000;

/** A refusal by the server, or a failure to reach it. */
export class Refused extends Error {
  readonly problem: Problem;
  /** A game's own sentences for its refusals. */
  readonly sentences: Record<string, string>;

  constructor(problem: Problem, sentences: Record<string, string> = {}) {
    super(problem.detail);
    this.problem = problem;
    this.sentences = sentences;
  }
}

/** A problem that the page finds by itself. */
export const localProblem = (code: string): Problem => ({ code, status: 0, title: "", detail: code });

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const unreachable = (): never => {
    throw new Refused(localProblem("unavailable"));
  };
  const response = await fetch(asCaller(apiRoot + path), {
    method,
    // A pass that has run out must not keep its holder from getting another.
    headers: { ...(path !== "/passes" && passHeader()), ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch(unreachable);
  const document: unknown = await response.json().catch(unreachable);
  if (!response.ok) throw new Refused(document as Problem);
  return document as Answer;
}

export const get = <Answer>(path: string): Promise<Answer> => request<Answer>("GET", path);

export const tablePath = (id: string): string => `/tables/${encodeURIComponent(id)}`;

/** Returns an id for a command or a payment. `randomUUID` is missing from pages that are served without TLS. */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

/** Puts a problem in the player's language. A game adds the refusals that are its own. */
export function explain(problem: Problem, more: Record<string, string> = {}): string {
  const sentences: Record<string, string> = { ...words().refusals, ...more };
  return (sentences[problem.code] ?? words().failure).replace("{limit}", () => money(cents(problem.limit)));
}

/** Explains what a request threw. Anything but a refusal is a bug, and is thrown on. */
export function explainError(error: unknown): string {
  if (error instanceof Refused) return explain(error.problem, error.sentences);
  throw error;
}
