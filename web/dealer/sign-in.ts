import { html } from "../kit/dom.ts";
import { words } from "../locales/words.ts";
import { loadStored, store } from "../model/storage.ts";
import { Refused, request } from "../net/api.ts";
import type { Credentials } from "../wire.ts";
import { field, gatePage, leaveGate } from "./gate.ts";
import { text } from "./locales/text.ts";
import { codePage, enrolmentPage } from "./second-factor.ts";

const causeKey = "sabot.sign-in-cause";
type Cause = "locked" | "passwordSaved";

/** Makes the next sign-in page say why it is there. */
export const noteCause = (cause: Cause | null): void => store(causeKey, cause, "sessionStorage");

/** Signs in with a password. If that is not enough, it returns the page that asks for more. */
async function signIn(credentials: Credentials): Promise<HTMLElement | undefined> {
  try {
    await request("POST", "/staff/sign-in", credentials);
  } catch (error) {
    const code = error instanceof Refused && error.problem.code;
    if (code === "code_needed") return codePage(credentials);
    if (code === "second_factor_needed") return enrolmentPage(credentials);
    throw error;
  }
  await leaveGate();
  return undefined;
}

export function signInPage(): HTMLElement {
  const labels = text().signIn;
  const name = field("text", "username");
  const password = field("password", "current-password");
  const submit = async (button: string): Promise<void> => {
    const credentials = { name: name.value, password: password.value };
    const next = await (button === "enrol" ? enrolmentPage(credentials) : signIn(credentials));
    if (next) page.replaceWith(next);
  };
  const cause = loadStored<Cause | null>(causeKey, null, "sessionStorage");
  noteCause(null);
  const page = gatePage(
    labels.title,
    labels.button,
    submit,
    cause !== null && html("p", { role: "status" }, labels[cause]),
    html("label", {}, labels.name, name),
    html("label", {}, labels.password, password),
  );
  page.querySelector("form > button")?.after(html("button", { class: "button", value: "enrol" }, text().factor.setUp));
  page.append(html("p", {}, labels.noPassword), html("a", { href: "/", target: "_blank" }, words().lobby));
  return page;
}
