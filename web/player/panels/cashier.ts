import "../../kit/panel-content.css";
import { div, html, section, setChildren, span } from "../../kit/dom.ts";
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
import { get, localProblem, newId, Refused, request } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { Me, NewTransaction, Transaction, Transactions } from "../../wire.ts";

const suggestions = [100_00, 500_00, 1000_00, 5000_00];

export function openCashier(session: Session): void {
  const balance = html("b", { class: "cashier-balance" });
  const list = div("", transactions());
  const owed = div("");
  // An error is ignored here, because the list of transactions below reports it.
  get<Me>("/me").then(
    ({ debt }) => setChildren(owed, debt && words().owed(money(cents(debt)))),
    () => undefined,
  );
  const closed = openPanel(
    words().cashier,
    section(words().balance, balance, owed, words().cashierNote),
    paymentForm(session, () => setChildren(list, transactions())),
    section(words().transactions, list),
  );
  session.balance.watch((amount) => setChildren(balance, money(amount)), closed);
}

function paymentForm(session: Session, paid: () => void): HTMLElement {
  const field = html("input", { class: "field", inputmode: "decimal", maxlength: 20, autocomplete: "off" });
  const suggest = (amount: number): HTMLElement => {
    const onclick = (): void => {
      field.value = typedAmount(amount);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return html("button", { type: "button", class: "button", onclick }, shortMoney(amount));
  };
  // A payment keeps its idempotency key until it has succeeded, so a retry after a lost answer cannot pay twice.
  let unconfirmed: NewTransaction | undefined;
  const pay = async (button: string): Promise<string> => {
    const typed = parseTypedAmount(field.value);
    if (!typed) throw new Refused(localProblem("bad_amount"));
    if (!isWholeCoins(typed)) throw new Refused(localProblem("not_whole"));
    const type = button === "withdrawal" ? button : "deposit";
    const amount = wireAmount(typed);
    if (unconfirmed?.type !== type || unconfirmed.amount !== amount) unconfirmed = { id: newId(), type, amount };
    await request<Transaction>("POST", "/me/transactions", unconfirmed);
    unconfirmed = undefined;
    field.value = "";
    playSound("chips");
    paid();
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

function transactions(): HTMLElement {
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
    return { rows: page.transactions.map(row), next: page.next };
  };
  return pagedList(load, "");
}
