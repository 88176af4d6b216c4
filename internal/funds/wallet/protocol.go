package wallet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"

	"github.com/google/uuid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// The statuses that decide anything. Any other leaves a call's outcome unknown.
const (
	statusOK         = "RS_OK"
	statusNoMoney    = "RS_ERROR_NOT_ENOUGH_MONEY"
	statusNoSuchBet  = "RS_ERROR_TRANSACTION_DOES_NOT_EXIST"
	statusRolledBack = "RS_ERROR_TRANSACTION_ROLLED_BACK"
	statusDuplicate  = "RS_ERROR_DUPLICATE_TRANSACTION"
)

// refusals has the verdict on a stake for each status that refuses a bet for good.
var refusals = map[string]string{
	statusNoMoney:                 game.DebitNoFunds,
	"RS_ERROR_LIMIT_REACHED":      game.DebitOverLimit,
	"RS_ERROR_BET_LIMIT_EXCEEDED": game.DebitOverLimit,

	"RS_ERROR_USER_DISABLED": game.DebitNoSession,
	"RS_ERROR_TOKEN_EXPIRED": game.DebitNoSession,
	"RS_ERROR_INVALID_TOKEN": game.DebitNoSession,

	"RS_ERROR_INVALID_GAME":      game.DebitUnavailable,
	"RS_ERROR_WRONG_CURRENCY":    game.DebitUnavailable,
	"RS_ERROR_INVALID_PARTNER":   game.DebitUnavailable,
	"RS_ERROR_INVALID_SIGNATURE": game.DebitUnavailable,
	"RS_ERROR_WRONG_SYNTAX":      game.DebitUnavailable,
	"RS_ERROR_WRONG_TYPES":       game.DebitUnavailable,
	statusDuplicate:              game.DebitUnavailable,
	statusRolledBack:             game.DebitUnavailable,
}

// balanceCall is the one call that moves no money, and so is not stored.
const balanceCall store.CallKind = "balance"

// partsPerCent converts to the protocol's amounts, which count 1/100,000 of a currency's unit.
const partsPerCent = 1000

// SignatureHeader returns the header that has the signature in a form of the protocol.
func SignatureHeader(form string) string {
	if form == operators.Caleta {
		return "X-Auth-Signature"
	}
	return "X-Hub88-Signature"
}

func pathOf(form string, kind store.CallKind) string {
	switch {
	case form == operators.Caleta:
		return "/wallet/" + string(kind)
	case kind == balanceCall:
		return "/user/balance"
	}
	return "/transaction/" + string(kind)
}

// Call is a call to a wallet, with all that is needed to send it.
type Call struct {
	store.WalletCall

	Operator string
	// User is the operator's id for the player. Currency is a code, also for the base currency.
	User, Currency string
	token          string
}

// request is a call's body. The fields that a kind of call does not have are left out.
type request struct {
	User         string `json:"user"`
	SupplierUser string `json:"supplier_user"`
	Token        string `json:"token"`
	RequestUUID  string `json:"request_uuid"`
	GameCode     string `json:"game_code"`

	TransactionUUID       string `json:"transaction_uuid,omitempty"`
	SupplierTransactionID string `json:"supplier_transaction_id,omitempty"`
	Reference             string `json:"reference_transaction_uuid,omitempty"`
	Round                 string `json:"round,omitempty"`
	RoundClosed           *bool  `json:"round_closed,omitempty"`

	Amount   *int64 `json:"amount,omitempty"`
	Currency string `json:"currency,omitempty"`
	IsFree   *bool  `json:"is_free,omitempty"`
}

// body returns the call as compact JSON, with a new request_uuid. A wallet's round has one bet, so that bet's id names it.
func (c Call) body() []byte {
	r := request{User: c.User, SupplierUser: c.User, Token: c.token, RequestUUID: uuid.NewString(), GameCode: c.Table}
	if c.Kind != balanceCall {
		r.TransactionUUID = c.ID
		r.SupplierTransactionID = c.ID
		r.Round = c.Bet
		r.RoundClosed = new(c.Kind != store.BetCall)
	}
	if c.Kind == store.WinCall || c.Kind == store.RollbackCall {
		r.Reference = c.Bet
	}
	if c.Kind == store.BetCall || c.Kind == store.WinCall {
		r.Amount = new(int64(c.Amount) * partsPerCent)
		r.Currency = c.Currency
		r.IsFree = new(false)
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	// Some wallets check the signature against JSON that they write out again.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // It has only text, numbers and truth values.
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

// answer is what came of one attempt.
type answer struct {
	// Status is empty if the wallet gave none.
	Status   string   `json:"status"`
	Balance  *float64 `json:"balance"`
	Currency string   `json:"currency"`

	// fault says what came in place of a status.
	fault string
	// wasSent is false if the wallet has certainly not got the call.
	wasSent bool
}

// String returns the answer for staff to read.
func (a answer) String() string { return cmp.Or(a.fault, a.Status) }

// balanceIn returns the answer's balance to the nearest cent, unless it has none in that currency.
func (a answer) balanceIn(currency string) (balance money.Amount, isKnown bool) {
	if a.Status != statusOK || a.Balance == nil || cmp.Or(a.Currency, currency) != currency {
		return 0, false
	}
	return money.Amount(min(max(math.Round(*a.Balance/partsPerCent), 0), float64(money.Max))), true
}

// endsRollback reports whether the answer to a rollback shows that the bet is not in force. A wallet whose own database has failed
// can answer OK with a balance of 0.
func (a answer) endsRollback() bool {
	return a.Status == statusNoSuchBet || a.Status == statusRolledBack || a.Status == statusOK && (a.Balance == nil || *a.Balance != 0)
}
