import { cents, money } from "../locales/format.ts";
import { words } from "../locales/words.ts";
import type { Problem } from "../wire.ts";
import { authorizationHeader } from "./pass.ts";

export const apiRoot = "/api/v1";

/**
 * Adds `as=staff` to the console's requests. The server then reads the staff cookie, so one browser can deal in one tab
 * and play in another.
 */
export function withCallerRole(address: string): string {
  if (!location.pathname.startsWith("/staff")) return address;
  const separator = address.includes("?") ? "&" : "?";
  return `${address}${separator}as=staff`;
}

/** After this many milliseconds without an answer, the user is told that a command or a form is not confirmed yet. */
export const overdueAfter = 1500;
const requestTimeout = 15_000;

/** A refusal by the server, or a failure to reach it. */
export class Refused extends Error {
  readonly problem: Problem;
  /** Extra texts by refusal code, such as a game's own. They take precedence over the shared ones. */
  readonly sentences: Record<string, string>;

  constructor(problem: Problem, sentences: Record<string, string> = {}) {
    super(problem.detail);
    this.problem = problem;
    this.sentences = sentences;
  }
}

/** Makes a problem for something that the page refuses by itself, without asking the server. */
export const localProblem = (code: string): Problem => ({ code, status: 0, title: "", detail: code });

function unreachable(): never {
  throw new Refused(localProblem("unavailable"));
}

export async function request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(withCallerRole(apiRoot + path), {
    method,
    // An expired token is not sent to /passes, where it would stop the player from getting a new one.
    headers: { ...(path !== "/passes" && authorizationHeader()), ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(requestTimeout),
  }).catch(unreachable);
  const answer: unknown = await response.json().catch(unreachable);
  if (!response.ok) throw new Refused(answer as Problem);
  return answer as Answer;
}

export const get = <Answer>(path: string): Promise<Answer> => request<Answer>("GET", path);

/** Turns an address that the server has given into a path for `request`. */
export const pathOf = (address: string): string => address.slice(apiRoot.length);

/** Fetches a video file, or undefined if there is none. A `<video>` could not send the player's token by itself. */
export async function getVideo(path: string): Promise<Blob | undefined> {
  const response = await fetch(apiRoot + path, { headers: { ...authorizationHeader() } }).catch(unreachable);
  if (!response.ok) throw new Refused((await response.json().catch(unreachable)) as Problem);
  return response.status === 204 ? undefined : response.blob().catch(unreachable);
}

export const tablePath = (id: string): string => `/tables/${encodeURIComponent(id)}`;

/**
 * Returns an idempotency key for a command or a payment. A page that is served without TLS has no `crypto.randomUUID`.
 */
export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

/** Returns a problem's text in the current language. `more` has extra texts by code, such as a game's own. */
export function explain(problem: Problem, more: Record<string, string> = {}): string {
  const sentences: Record<string, string> = { ...words().refusals, ...more };
  return (sentences[problem.code] ?? words().failure).replace("{limit}", () => money(cents(problem.limit)));
}

/** Returns the text for an error that a request threw. Any error but `Refused` is a bug, and is thrown again. */
export function explainError(error: unknown): string {
  if (error instanceof Refused) return explain(error.problem, error.sentences);
  throw error;
}
