package store

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Correction amends a round that was paid. It is a void, a correction of the round's record, or an adjustment of one player's money.
type Correction struct {
	Round RoundID
	// Entry is the number of the journal entry that made the correction.
	Entry  int64
	At     time.Time
	Staff  string
	Reason string
	Void   bool
	// Record is the round's record as corrected. It is the JSON value null for an adjustment.
	Record json.RawMessage
	// Results is set only in a correction that is to be saved. Each result has one bet, named "correction", which says what moved on
	// the player's balance. Its detail is a [game.Change].
	Results []Result
}

// NewCorrection encodes the correction that an entry makes, with each player's balance after it.
func NewCorrection(entry Entry, made *game.Correction, balance func(ledger.Account) money.Amount) (c Correction, err error) {
	c = Correction{
		Round: RoundID{entry.Book, made.Round}, Entry: entry.Number, At: entry.At, Staff: entry.By.Name, Reason: made.Reason, Void: made.Void,
	}
	for _, change := range made.Changes {
		detail, err := json.Marshal(change)
		if err != nil {
			return c, err
		}
		moved := change.Difference - change.OnDebt
		bets := []game.SettledBet{{Bet: "correction", Stake: max(-moved, 0), Returned: max(moved, 0)}}
		c.Results = append(c.Results, Result{change.Purse(), bets, detail, balance(ledger.Player(change.Player))})
	}
	c.Record, err = json.Marshal(made.Record)
	return c, err
}

// HasRecord reports whether the correction changes the round's record, and not only money.
func (c Correction) HasRecord() bool { return string(c.Record) != "null" }

func (tx *Tx) saveCorrection(c Correction) error {
	const query = `INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?, ?)`
	return tx.Exec(query, c.Round.Book, c.Round.Number, c.Entry, c.At.UnixMilli(), c.Staff, c.Reason, c.Void, string(c.Record))
}

// Corrections returns a round's corrections, oldest first.
func (tx *Tx) Corrections(id RoundID) ([]Correction, error) {
	const query = `SELECT book, round, entry, at, staff, reason, void, record FROM corrections WHERE book = ? AND round = ? ORDER BY entry`
	return List(tx, query, []any{id.Book, id.Number}, func(c *Correction) []any {
		return []any{&c.Round.Book, &c.Round.Number, &c.Entry, TimeColumn(&c.At), &c.Staff, &c.Reason, &c.Void, JSONColumn(&c.Record)}
	})
}

// PastRound returns what a game needs to correct a round: the bets as they were first paid, and the record as last corrected.
func (tx *Tx) PastRound(id RoundID) (*game.PastRound, error) {
	round, roundErr := tx.Round(id)
	results, resultsErr := tx.Results(id, 0)
	corrections, err := tx.Corrections(id)
	past := &game.PastRound{Number: id.Number, Void: round.Void, Record: round.Record, Terms: round.Terms}
	for _, result := range results {
		past.Results = append(past.Results, game.Result{Purse: result.Purse, Bets: result.Bets})
	}
	for _, correction := range corrections {
		if correction.HasRecord() {
			past.Void = correction.Void
			past.Record = correction.Record
		}
	}
	return past, cmp.Or(roundErr, resultsErr, err)
}
