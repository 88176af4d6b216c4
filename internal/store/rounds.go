package store

import (
	"crypto/sha256"
	"encoding/json"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// RoundID names a round. It is written as the book's name, a dot and the number: "studio.17".
type RoundID struct {
	Book   string
	Number int64
}

// ParseRoundID reads a round's id, or returns the zero value, which no round has.
func ParseRoundID(text string) RoundID {
	dot := strings.LastIndexByte(text, '.')
	number, err := strconv.ParseInt(text[dot+1:], 10, 64)
	if id := (RoundID{Book: text[:max(dot, 0)], Number: number}); err == nil && id.String() == text {
		return id
	}
	return RoundID{}
}

func (id RoundID) String() string { return id.Book + "." + strconv.FormatInt(id.Number, 10) }

// LogSubject names the round in the audit log. Before a table's first round, and in a solo table's own book, the number is 0. It then
// names the table.
func (id RoundID) LogSubject() string {
	if id.Number == 0 {
		return "table " + id.Book
	}
	return "round " + id.String()
}

// LogValue gives JSON logs the id as people quote it.
func (id RoundID) LogValue() slog.Value { return slog.StringValue(id.String()) }

// Round is a round that has ended.
type Round struct {
	ID            RoundID
	EndedAt       time.Time
	Void          bool
	Record, Terms json.RawMessage
	// Entry is the journal entry that ended the round. It is set only in a round that is to be saved.
	Entry int64
	// Results is set only in a round that is to be saved. [Tx.Round] leaves it empty, and [Tx.Results] reads them.
	Results []Result
}

// NewRound encodes a round that has ended, with each player's balance after it.
func NewRound(book string, at time.Time, ended *game.EndedRound, balance func(ledger.Account) money.Amount) (Round, error) {
	round := Round{ID: RoundID{book, ended.Round}, EndedAt: at, Void: ended.Void}
	var err error
	if round.Record, err = json.Marshal(ended.Record); err != nil {
		return round, err
	}
	if round.Terms, err = json.Marshal(ended.Terms); err != nil {
		return round, err
	}
	for _, r := range ended.Results {
		detail, err := json.Marshal(r.Detail)
		if err != nil {
			return round, err
		}
		round.Results = append(round.Results, Result{r.Purse, game.List(r.Bets), detail, balance(ledger.Player(r.Player))})
	}
	return round, nil
}

// saveRounds stores each distinct set of terms once, under its hash. Most rounds share theirs with many others.
func (tx *Tx) saveRounds(rounds []Round) error {
	terms := NewBulkRows(1, "hash BYTEA, terms TEXT")
	rows := NewBulkRows(len(rounds), "book TEXT, number BIGINT, ended_at BIGINT, void BIGINT, record TEXT, terms_hash BYTEA")
	seen := map[[sha256.Size]byte]bool{}
	for _, r := range rounds {
		hash := sha256.Sum256(r.Terms)
		if !seen[hash] {
			seen[hash] = true
			terms.Add(hash[:], string(r.Terms))
		}
		rows.Add(r.ID.Book, r.ID.Number, r.EndedAt.UnixMilli(), r.Void, string(r.Record), hash[:])
	}
	// Two tables that bring the same new terms must lock them in the same order.
	if err := tx.Insert("terms", terms, `ORDER BY hash ON CONFLICT DO NOTHING`); err != nil {
		return err
	}
	return tx.Insert("rounds", rows, "")
}

// Round returns a round that has ended.
func (tx *Tx) Round(id RoundID) (Round, error) {
	const query = `SELECT ended_at, void, record, terms FROM rounds JOIN terms ON hash = terms_hash WHERE book = ? AND number = ?`
	r := Round{ID: id}
	err := tx.One(query, []any{id.Book, id.Number}, roundColumns(&r)...)
	return r, err
}

func roundColumns(r *Round) []any {
	return []any{TimeColumn(&r.EndedAt), &r.Void, JSONColumn(&r.Record), JSONColumn(&r.Terms)}
}
