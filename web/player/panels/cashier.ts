import "../../kit/panel-content.css";
import { div, fill, html, section, span } from "../../kit/dom.ts";
import { form } from "../../kit/form.ts";
import { type Page, pagedList } from "../../kit/paged.ts";
import { openPanel } from "../../kit/panel.ts";
import { play } from "../../kit/sound.ts";
import { cents, dateTime, decimal, money, shortMoney, signedMoney, typedAmount } from "../../locales/format.ts";
import { locale } from "../../locales/language.ts";
import { words } from "../../locales/words.ts";
import { get, localProblem, newId, Refused, request } from "../../net/api.ts";
import type { Session } from "../../net/session.ts";
import type { Me, NewTransaction, Transaction, Transactions } from "../../wire.ts";

const suggestions = [100_00, 500_00, 1000_00, 5000_00];

export function openCashier(session: Session): void {
  const balance = html("b", { class: "cashier-balance" });
  const [list, owed] = [div("", transactions()), div("")];
  // If the server cannot be reached, the list below says so.
  get<Me>("/me").then(
    ({ debt }) => fill(owed, debt && words().owed(money(cents(debt)))),
    () => undefined,
  );
  const closed = openPanel(
    words().cashier,
    section(words().balance, balance, owed, words().cashierNote),
    paymentForm(session, () => fill(list, transactions())),
    section(words().transactions, list),
  );
  session.balance.watch((amount) => fill(balance, money(amount)), closed);
}

function paymentForm(session: Session, paid: () => void): HTMLElement {
  const field = html("input", { class: "field", inputmode: "decimal", maxlength: 20, autocomplete: "off" });
  const suggest = (amount: number): HTMLElement => {
    const onclick = (): void => {
      field.value = (amount / 100).toLocaleString(locale());
    };
    return html("button", { type: "button", class: "button", onclick }, shortMoney(amount));
  };
  // The same payment keeps its id until it is known to be made, so trying again after a lost answer cannot double it.
  let doubtful: NewTransaction | undefined;
  const pay = async (button: string): Promise<void> => {
    const typed = typedAmount(field.value);
    if (!typed) throw new Refused(localProblem("bad_amount"));
    const [type, amount] = [button === "withdrawal" ? button : "deposit", decimal(typed)] as const;
    if (doubtful?.type !== type || doubtful.amount !== amount) doubtful = { id: newId(), type, amount };
    await request<Transaction>("POST", "/me/transactions", doubtful);
    doubtful = undefined;
    field.value = "";
    play("chips");
    paid();
    await session.refresh();
  };
  return form(
    "fields",
    pay,
    html("label", {}, words().amount, field),
    div("row even", ...suggestions.filter((amount) => amount <= cents(session.site.max_deposit)).map(suggest)),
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
