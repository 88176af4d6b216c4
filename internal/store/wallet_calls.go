package store

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/google/uuid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// CallKind says which of a wallet's routes a call is for.
type CallKind string

// The kinds of call that move money.
const (
	BetCall      CallKind = "bet"
	WinCall      CallKind = "win"
	RollbackCall CallKind = "rollback"
)

// CallState says how far a call to a wallet has got.
type CallState string

// The states of a call.
const (
	// CallAsking is a stake's debit, which its table sends and decides.
	CallAsking CallState = "asking"
	// CallOpen is in the outbox, and CallWaiting is a win that goes there once its bet is done.
	CallOpen    CallState = "open"
	CallWaiting CallState = "waiting"
	// CallDeclined is a correction's bet that did not stand, until its table has made a debt of it.
	CallDeclined CallState = "declined"
	// CallDone and CallRefused are final. Only a bet can be refused.
	CallDone    CallState = "done"
	CallRefused CallState = "refused"
	// CallSettled was settled by hand, and is not sent again.
	CallSettled CallState = "settled"
)

// WalletCall is a call to an operator's wallet. It is stored before it is sent, and its contents never change.
type WalletCall struct {
	// ID is the transaction_uuid. Bet is that of the bet which the call belongs to, so for a bet it is the same.
	ID, Bet string
	Kind    CallKind
	Player  ledger.PlayerID
	Table   string
	// Round has the number 0 in a private game's bet that has not been played.
	Round RoundID
	// Amount is 0 for a rollback.
	Amount money.Amount
	At     time.Time
	// Entry is the journal entry with which the ledger counts the call's amount. It is 0 for a stake's debit that has not stood.
	Entry int64

	State CallState
	// DueAt is when the call must next be looked at. It is zero once it needs no more of that.
	DueAt time.Time
}

// NewCallID returns a UUID of version 7. It starts with the time, so that new calls go to the end of the index. The rest is random,
// so that a database which was restored from a backup gives out no id for a second time.
func NewCallID(at time.Time, random io.Reader) string {
	id := uuid.Must(uuid.NewRandomFromReader(random))
	copy(id[:6], binary.BigEndian.AppendUint64(nil, uint64(at.UnixMilli()))[2:])
	id[6] = id[6]&0x0f | 0x70
	return id.String()
}

// FollowedBy returns the win or the rollback that closes a bet's round, ready to be sent.
func (c WalletCall) FollowedBy(kind CallKind, id string, at time.Time) WalletCall {
	return WalletCall{ID: id, Bet: c.ID, Kind: kind, Player: c.Player, Table: c.Table, Round: c.Round, At: at, State: CallOpen, DueAt: at}
}

// DecidedBet is what a table has made of a bet.
type DecidedBet struct {
	ID    string
	State CallState
	// Entry is [WalletCall.Entry]. Undone is the entry at which the ledger gave the amount back. Either is 0 to leave it as it is.
	Entry, Undone int64
	// Round is the round that a private game's stake was played in, or 0.
	Round int64
	// Attempts and Answer are zero unless the table has just sent the bet.
	Attempts int
	Answer   string
}

// WalletWork is what one commit adds to the calls to wallets.
type WalletWork struct {
	Calls []WalletCall
	Bets  []DecidedBet
}

// SaveWalletWork stores calls and decisions. A bet gets the token of its player's latest launch.
func (tx *Tx) SaveWalletWork(work WalletWork) error {
	calls := NewBulkRows(len(work.Calls), "id TEXT, bet_id TEXT, kind TEXT, player BIGINT, at_table TEXT, book TEXT, round BIGINT, "+
		"amount BIGINT, at BIGINT, entry BIGINT, state TEXT, due_at BIGINT")
	for _, c := range work.Calls {
		calls.Add(c.ID, c.Bet, string(c.Kind), int64(c.Player), c.Table, c.Round.Book, c.Round.Number,
			int64(c.Amount), c.At.UnixMilli(), c.Entry, string(c.State), OrNull(c.DueAt))
	}
	const insert = `
		INSERT INTO wallet_calls (id, bet_id, kind, player_id, table_id, book, round, amount, at, entry, state, due_at, operator_id, token)
		SELECT bulk_rows.*, operator_id, CASE WHEN kind = 'bet' THEN token ELSE '' END
		FROM bulk_rows CROSS JOIN wallet_players WHERE player_id = player`
	if err := tx.ExecWith(calls, insert); err != nil {
		return err
	}
	bets := NewBulkRows(len(work.Bets), "bet TEXT, decided TEXT, stood BIGINT, undone BIGINT, played BIGINT, tries BIGINT, said TEXT")
	for _, b := range work.Bets {
		bets.Add(b.ID, string(b.State), b.Entry, b.Undone, b.Round, int64(b.Attempts), b.Answer)
	}
	return tx.ExecWith(bets, `
		UPDATE wallet_calls SET state = decided, due_at = NULL, entry = entry + stood, undone_entry = undone_entry + undone,
			round = CASE WHEN played = 0 THEN round ELSE played END, attempts = attempts + tries,
			answer = CASE WHEN said = '' THEN answer ELSE said END
		FROM bulk_rows WHERE id = bet`)
}

// DeclinedCharge is a correction's bet that did not stand.
type DeclinedCharge struct {
	ID string
	game.LeaveOwing
}

// DeclinedCharges returns a player's bets in a book that are [CallDeclined].
func (tx *Tx) DeclinedCharges(seat Seat) ([]DeclinedCharge, error) {
	const query = `
		SELECT c.id, c.round, c.player_id, denomination, amount FROM wallet_calls c JOIN results r
			ON r.book = c.book AND r.round = c.round AND r.correction = c.entry AND r.player_id = c.player_id
		WHERE c.player_id = ? AND c.book = ? AND due_at IS NOT NULL AND state = 'declined' ORDER BY c.id`
	return List(tx, query, []any{seat.Player, seat.Book}, func(c *DeclinedCharge) []any {
		return []any{&c.ID, &c.Round, &c.Purse.Player, DenominationColumn(&c.Purse.Denomination), &c.Amount}
	})
}

// Verdict is what became of the attempts at one debit.
type Verdict struct {
	// Code is [game.DebitAccepted] or the reason why the stake does not stand.
	Code string
	// IsUntouched is true if the wallet has certainly taken nothing, so that no rollback is needed.
	IsUntouched bool
	Attempts    int
	// Answer is the wallet's last, for staff.
	Answer string
}
