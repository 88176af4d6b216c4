import "./pages.css";
import { type Child, html } from "../kit/dom.ts";
import { form } from "../kit/form.ts";
import { render } from "../kit/router.ts";
import { words } from "../locales/words.ts";
import { localProblem, Refused, request } from "../net/api.ts";
import type { Acceptance, Credentials } from "../wire.ts";
import { text } from "./locales/text.ts";

const field = (type: string, autocomplete: string): HTMLInputElement =>
  html("input", { class: "field", type, autocomplete, maxlength: 200, autocapitalize: "off", spellcheck: "false" });

function credentialsPage(title: string, button: string, submit: () => Promise<void>, ...fields: Child[]): HTMLElement {
  const send = async (): Promise<void> => {
    try {
      await submit();
    } catch (error) {
      throw error instanceof Refused ? new Refused(error.problem, text().refusals) : error;
    }
    history.replaceState(null, "", location.pathname + location.search);
    await render();
  };
  document.title = `${title} · Sabot`;
  const content = form("fields", send, ...fields, html("button", { class: "button primary" }, button));
  requestAnimationFrame(() => content.querySelector("input")?.focus());
  return html(
    "main",
    { class: "gate" },
    html("img", { src: "/art/icon.svg", alt: "" }),
    html("h1", {}, title),
    content,
  );
}

export function signInPage(): HTMLElement {
  const labels = text().signIn;
  const name = field("text", "username");
  const password = field("password", "current-password");
  const submit = (): Promise<void> =>
    request("POST", "/staff/sign-in", { name: name.value, password: password.value } satisfies Credentials);
  const fields = [html("label", {}, labels.name, name), html("label", {}, labels.password, password)];
  const page = credentialsPage(labels.title, labels.button, submit, ...fields);
  page.append(html("p", {}, labels.noPassword), html("a", { href: "/", target: "_blank" }, words().lobby));
  return page;
}

export function invitationPage(invitation: string, makesAdmin: boolean): HTMLElement {
  const labels = text().signIn;
  const name = field("text", "username");
  const password = field("password", "new-password");
  const again = field("password", "new-password");
  const submit = async (): Promise<void> => {
    if (password.value !== again.value) throw new Refused(localProblem("passwords_differ"));
    await request("POST", "/staff/accept", {
      invitation,
      name: name.value,
      password: password.value,
    } satisfies Acceptance);
  };
  return credentialsPage(
    makesAdmin ? labels.adminTitle : labels.passwordTitle,
    words().save,
    submit,
    makesAdmin && html("label", {}, labels.shownName, name),
    html("label", {}, labels.newPassword, password),
    html("label", {}, labels.again, again),
  );
}
