import { html, setAttributes, svg } from "../kit/dom.ts";
import { localProblem, Refused, request } from "../net/api.ts";
import type { Credentials, Enrolment, Me } from "../wire.ts";
import { field, gatePage, leaveGate } from "./gate.ts";
import { text } from "./locales/text.ts";

/** A scanner needs this many light squares around a QR code. */
const quietZone = 4;

function qrCode(rows: string[]): SVGElement {
  const size = rows.length + 2 * quietZone;
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `${-quietZone} ${-quietZone} ${size} ${size}`;
  const attributes = { class: "qr-code", viewBox, role: "img", "aria-label": text().factor.qrCode };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/** The codes are shown only once, so the box must be ticked before the page can be left. */
function recoveryCodesPage(codes: string[]): HTMLElement {
  const labels = text().factor;
  const saved = html("input", { type: "checkbox" });
  const list = html("pre", { class: "recovery-codes" }, codes.join("\n"));
  const page = gatePage(
    labels.recoveryTitle,
    labels.goOn,
    leaveGate,
    html("p", {}, labels.recoveryNote),
    list,
    html("label", { class: "tick" }, saved, labels.saved),
  );
  const offer = (): void => {
    page.querySelector("form > button")?.toggleAttribute("disabled", !saved.checked);
  };
  saved.addEventListener("change", offer);
  offer();
  return page;
}

/** Asks for a code, and signs in with it. */
export function codePage(credentials: Credentials, ...instructions: Element[]): HTMLElement {
  const labels = text().factor;
  const code = setAttributes(field("text", "one-time-code"), { maxlength: 64 });
  const submit = async (): Promise<void> => {
    // Without a code, a sign-in that should confirm a new app would succeed by the password alone.
    if (!/[\p{L}\p{N}]/u.test(code.value)) throw new Refused(localProblem("malformed"));
    const me = await request<Me>("POST", "/staff/sign-in", { ...credentials, code: code.value });
    if (me.recovery_codes) page.replaceWith(recoveryCodesPage(me.recovery_codes));
    else await leaveGate();
  };
  const label = html("label", {}, instructions.length > 0 ? labels.firstCode : labels.code, code);
  const page = gatePage(labels.title, text().signIn.button, submit, ...instructions, label);
  return page;
}

export async function enrolmentPage(credentials: Credentials): Promise<HTMLElement> {
  const { secret, qr } = await request<Enrolment>("POST", "/staff/second-factor", credentials);
  const groups = secret.match(/.{1,4}/g) ?? [];
  return codePage(
    credentials,
    html("p", {}, text().factor.scan),
    qrCode(qr),
    html("code", { class: "factor-secret" }, groups.join(" ")),
  );
}
