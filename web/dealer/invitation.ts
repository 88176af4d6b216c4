import { html } from "../kit/dom.ts";
import { words } from "../locales/words.ts";
import { localProblem, Refused, request } from "../net/api.ts";
import type { Acceptance } from "../wire.ts";
import { field, gatePage, leaveGate } from "./gate.ts";
import { text } from "./locales/text.ts";
import { noteCause } from "./sign-in.ts";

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
    // If a second factor is needed, the next page is the sign-in page, which says that the password is saved. Otherwise the
    // note is not used, and is cleared so that a later sign-in page does not show it.
    noteCause("passwordSaved");
    await leaveGate();
    noteCause(null);
  };
  return gatePage(
    makesAdmin ? labels.adminTitle : labels.passwordTitle,
    words().save,
    submit,
    makesAdmin && html("label", {}, labels.shownName, name),
    html("label", {}, labels.newPassword, password),
    html("label", {}, labels.again, again),
  );
}
