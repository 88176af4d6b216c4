import "../../kit/panel-content.css";
import { div, html, section, setChildren, setText, span } from "../../kit/dom.ts";
import { reportingForm } from "../../kit/form.ts";
import { type Page, pagedList } from "../../kit/paged.ts";
import { openPanel } from "../../kit/panel.ts";
import { playSound } from "../../kit/sound.ts";
import {
  cents,
  dateTime,
  isWholeCoins,
  money,
  parseTypedAmount,
  scaled,
  shortMoney,
  signedMoney,
  typedAmount,
  wireAmount,
} from "../../locales/format.ts";
import { words } from "../../locales/words.ts";
import { explain, get, localProblem, Refused } from "../../net/api.ts";
import type { Payments } from "../../net/payments.ts";
import type { Session } from "../../net/session.ts";
import type { Me, NewTransaction, Transaction, Transactions } from "../../wire.ts";

const suggestions = [100_00, 500_00, 1000_00, 5000_00];

export function openCashier(session: Session): void {
  const balance = html("b", { class: "cashier-balance" });
  const { payments } = session;
  const list = div("", transactions(payments));
  const earlier = div("");
  const owed = div("");
  // An error is ignored here, because the list of transactions below reports it.
  get<Me>("/me").then(
    ({ debt }) => setChildren(owed, debt && words().owed(money(cents(debt)))),
    () => undefined,
  );
  const closed = openPanel(
    words().cashier,
    section(words().balance, balance, owed, words().cashierNote, earlier),
    paymentForm(session),
    section(words().transactions, list),
  );
  session.balance.watch((amount) => setChildren(balance, money(amount)), closed);
  setChildren(earlier, ...payments.unconfirmed.map((payment) => earlierPayment(payment, payments, closed)));
  const outcomeAtOpening = payments.outcome.value;
  payments.outcome.watch((outcome) => {
    if (outcome !== outcomeAtOpening && !outcome?.problem) setChildren(list, transactions(payments));
  }, closed);
}

/** Names a payment that was still unconfirmed when the cashier opened, and later says how it has ended. */
function earlierPayment({ id, type, amount }: NewTransaction, payments: Payments, until: AbortSignal): HTMLElement {
  const text = words();
  const sum = money(cents(amount));
  const name = `${text.transaction[type]} ${sum}`;
  const warning = `${text.notConfirmed(name)} ${text.paidOnlyOnce}`;
  const line = html("p", { class: "earlier-payment", role: "status" }, warning);
  payments.outcome.watch((outcome) => {
    if (outcome?.id !== id) return;
    const { problem } = outcome;
    setText(line, problem ? `${text.outcome.notDone(name)} ${explain(problem)}` : text.paid[type](sum));
  }, until);
  return line;
}

function paymentForm(session: Session): HTMLElement {
  const field = html("input", { class: "field", inputmode: "decimal", maxlength: 20, autocomplete: "off" });
  const suggest = (amount: number): HTMLElement => {
    const onclick = (): void => {
      field.value = typedAmount(amount);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return html("button", { type: "button", class: "button", onclick }, shortMoney(amount));
  };
  // While this form asks the player to try again, it keeps the payment's key, even if the list has confirmed it meanwhile.
  let unfinished: NewTransaction | undefined;
  const pay = async (button: string): Promise<string> => {
    const written = field.value;
    const typed = parseTypedAmount(written);
    if (!typed) throw new Refused(localProblem("bad_amount"));
    if (!isWholeCoins(typed)) throw new Refused(localProblem("not_whole"));
    const type = button === "withdrawal" ? button : "deposit";
    unfinished = session.payments.paymentOf(type, wireAmount(typed), unfinished);
    await session.payments.send(unfinished);
    unfinished = undefined;
    // On a slow link, the player may have typed the next amount by now.
    if (field.value === written) field.value = "";
    playSound("chips");
    // The stream brings the new balance. This is for when it is down, and its failure does not undo the payment.
    session.refresh().catch(() => undefined);
    return words().paid[type](money(typed));
  };
  return reportingForm(
    pay,
    html("label", {}, words().amount, field),
    div(
      "row even",
      ...suggestions
        .map(scaled)
        .filter((amount) => amount <= cents(session.site.max_deposit))
        .map(suggest),
    ),
    div(
      "row even",
      html("button", { class: "button primary", value: "deposit" }, words().deposit),
      html("button", { class: "button", value: "withdrawal" }, words().withdraw),
    ),
  );
}

function transactions(payments: Payments): HTMLElement {
  const row = ({ type, amount, at, balance }: Transaction): HTMLElement =>
    div(
      "line",
      span("", words().transaction[type], html("small", {}, dateTime(at))),
      html(
        "b",
        {},
        signedMoney(type === "withdrawal" ? -cents(amount) : cents(amount)),
        html("small", {}, money(cents(balance))),
      ),
    );
  const load = async (query: string): Promise<Page> => {
    const page = await get<Transactions>(`/me/transactions${query}`);
    payments.confirmListed(page.transactions);
    return { rows: page.transactions.map(row), next: page.next };
  };
  return pagedList(load, "");
}
