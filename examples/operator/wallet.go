package main

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"io"
	"net/http"
	"sync"
)

// The protocol counts 1/100,000 of a euro.
const (
	partsPerEuro    = 100_000
	startingBalance = 1000 * partsPerEuro
)

// wallet is a seamless wallet that keeps every rule of docs/reference/wallet.md. A real one keeps its maps in a database, and
// changes a balance and stores the transaction in one commit.
type wallet struct {
	// sabotsKeys has the keys that Sabot may sign with.
	sabotsKeys []*rsa.PublicKey

	mutex    sync.Mutex
	balances map[string]int64
	// users has the user of each token.
	users map[string]string
	// transactions has every call that was carried out, by id. closedBy has the win or the rollback of each bet that has one.
	transactions map[string]transaction
	closedBy     map[string]transaction
}

// transaction is what must be the same when a call is sent again.
type transaction struct {
	Kind      string `json:"-"`
	User      string `json:"user"`
	Reference string `json:"reference_transaction_uuid"`
	Amount    int64  `json:"amount"`
}

type walletCall struct {
	transaction

	ID          string `json:"transaction_uuid"`
	Token       string `json:"token"`
	RequestUUID string `json:"request_uuid"`
}

func newWallet(sabotsKeys []*rsa.PublicKey) *wallet {
	return &wallet{
		sabotsKeys: sabotsKeys, balances: map[string]int64{}, users: map[string]string{},
		transactions: map[string]transaction{}, closedBy: map[string]transaction{},
	}
}

// newToken starts a session. It stands in for the site's sign-in too, so a new user gets their starting balance here.
func (w *wallet) newToken(user string) string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, isKnown := w.balances[user]; !isKnown {
		w.balances[user] = startingBalance
	}
	token := rand.Text()
	w.users[token] = user
	return token
}

func (w *wallet) balanceOf(user string) int64 {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if balance, isKnown := w.balances[user]; isKnown {
		return balance
	}
	return startingBalance
}

// ServeHTTP answers all four calls. A refusal has HTTP status 200 too.
func (w *wallet) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	var call walletCall
	body, err := io.ReadAll(http.MaxBytesReader(out, r.Body, 8192))
	answer := map[string]any{}
	switch {
	case err != nil || json.Unmarshal(body, &call) != nil || call.Amount < 0:
		answer["status"] = "RS_ERROR_WRONG_SYNTAX"
	case !isSigned(w.sabotsKeys, body, r.Header.Get(signatureHeader)):
		answer["status"] = "RS_ERROR_INVALID_SIGNATURE"
	default:
		call.Kind = r.PathValue("kind")
		w.mutex.Lock()
		answer = map[string]any{"status": w.carryOut(call), "user": call.User, "currency": "EUR"}
		answer["balance"] = w.balances[call.User]
		w.mutex.Unlock()
	}
	answer["request_uuid"] = call.RequestUUID
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(answer) // If Sabot gets no answer, it sends the call again.
}

// carryOut looks at the id before anything else, so that a call which is sent again gets RS_OK again.
func (w *wallet) carryOut(call walletCall) (status string) {
	if earlier, isRepeat := w.transactions[call.ID]; isRepeat {
		if earlier != call.transaction {
			return "RS_ERROR_DUPLICATE_TRANSACTION"
		}
		return "RS_OK"
	}
	switch call.Kind {
	case "balance":
		return w.checkToken(call)
	case "bet":
		status = w.bet(call)
	case "win", "rollback":
		// These two are taken even after their token has expired.
		status = w.closeRound(call)
	default:
		return "RS_ERROR_WRONG_SYNTAX"
	}
	if status == "RS_OK" {
		w.transactions[call.ID] = call.transaction
	}
	return status
}

func (w *wallet) checkToken(call walletCall) string {
	if user, isKnown := w.users[call.Token]; !isKnown || user != call.User {
		return "RS_ERROR_INVALID_TOKEN"
	}
	return "RS_OK"
}

func (w *wallet) bet(call walletCall) string {
	switch status := w.checkToken(call); {
	// A bet of 0 only carries a win, such as a correction, which can come long after the player's token has expired.
	case status != "RS_OK" && call.Amount > 0:
		return status
	case w.closedBy[call.ID].Kind == "rollback":
		return "RS_ERROR_TRANSACTION_ROLLED_BACK"
	case call.Amount > w.balances[call.User]:
		return "RS_ERROR_NOT_ENOUGH_MONEY"
	}
	w.balances[call.User] -= call.Amount
	return "RS_OK"
}

// closeRound remembers a rollback even if it does not know the bet, because that bet may still arrive.
func (w *wallet) closeRound(call walletCall) string {
	bet, isKnown := w.transactions[call.Reference]
	switch _, isClosed := w.closedBy[call.Reference]; {
	case isClosed && isKnown:
		return "RS_OK"
	case !isKnown && call.Kind == "rollback":
		w.closedBy[call.Reference] = call.transaction
		return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"
	case call.Kind == "rollback":
		w.balances[call.User] += bet.Amount
	case !isKnown:
		return "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"
	default:
		w.balances[call.User] += call.Amount
	}
	w.closedBy[call.Reference] = call.transaction
	return "RS_OK"
}
