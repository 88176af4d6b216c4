package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/money"
)

// RoundID names a round for good. It is written as the book's name, a dot and the number: "studio.17".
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

func (id RoundID) String() string { return fmt.Sprintf("%s.%d", id.Book, id.Number) }

// LogValue gives JSON logs the id as people quote it.
func (id RoundID) LogValue() slog.Value { return slog.StringValue(id.String()) }

// Round is a round that has ended.
type Round struct {
	ID            RoundID
	EndedAt       time.Time
	Void          bool
	Record, Terms json.RawMessage
	// Results is filled in for writing only. [Tx.Results] reads them.
	Results []Result
}

// Result is one player's part in a round.
type Result struct {
	Player ledger.PlayerID
	Bets   []game.SettledBet
	Detail json.RawMessage
	// Balance is the player's once the round was paid.
	Balance money.Amount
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
		round.Results = append(round.Results, Result{r.Player, r.Bets, detail, balance(ledger.Player(r.Player))})
	}
	return round, nil
}

func (tx *Tx) saveRound(r Round) error {
	hash := sha256.Sum256(r.Terms)
	if err := tx.exec(`INSERT INTO terms VALUES (?, ?) ON CONFLICT DO NOTHING`, hash[:], string(r.Terms)); err != nil {
		return err
	}
	err := tx.exec(`INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)`,
		r.ID.Book, r.ID.Number, r.EndedAt.UnixMilli(), r.Void, string(r.Record), hash[:])
	if err != nil {
		return err
	}
	return saveAll(r.Results, func(result Result) error { return tx.saveResult(r.ID, 0, result) })
}

func (tx *Tx) saveResult(round RoundID, correction int64, r Result) error {
	bets, err := json.Marshal(r.Bets)
	if err != nil {
		return err
	}
	const insert = `
		INSERT INTO results (previous, player_id, book, round, correction, bets, detail, balance)
		VALUES ((SELECT latest_result FROM players WHERE id = ?1), ?1, ?2, ?3, ?4, ?5, ?6, ?7)`
	if err := tx.exec(insert, r.Player, round.Book, round.Number, correction, string(bets), string(r.Detail), r.Balance); err != nil {
		return err
	}
	// Someone who took every stake back has not played the round.
	if len(r.Bets) == 0 {
		return nil
	}
	if err := tx.exec(`UPDATE players SET latest_result = last_insert_rowid() WHERE id = ?`, r.Player); err != nil || correction != 0 {
		return err
	}
	const remember = `INSERT INTO last_bets VALUES (?, ?, ?) ON CONFLICT (book, player_id) DO UPDATE SET bets = excluded.bets`
	return tx.exec(remember, round.Book, r.Player, string(bets))
}

// LastBets returns what a player held in the last round of the book that they played.
func (tx *Tx) LastBets(book string, player ledger.PlayerID) (bets []game.SettledBet, err error) {
	err = tx.one(`SELECT bets FROM last_bets WHERE book = ? AND player_id = ?`, []any{book, player}, jsonColumn{&bets})
	return bets, ignoreNotFound(err)
}

// Round returns a round that has ended.
func (tx *Tx) Round(id RoundID) (Round, error) {
	const query = `SELECT ended_at, void, record, terms FROM rounds JOIN terms ON hash = terms_hash WHERE book = ? AND number = ?`
	r := Round{ID: id}
	err := tx.one(query, []any{id.Book, id.Number}, timeColumn{&r.EndedAt}, &r.Void, jsonColumn{&r.Record}, jsonColumn{&r.Terms})
	return r, err
}

const selectResults = `SELECT player_id, bets, detail, balance FROM results WHERE book = ? AND round = ? AND correction = ? `

func resultColumns(r *Result) []any {
	return []any{&r.Player, jsonColumn{&r.Bets}, jsonColumn{&r.Detail}, &r.Balance}
}

// Result returns one player's part in a correction of a round or, with 0, in the round itself.
func (tx *Tx) Result(id RoundID, correction int64, player ledger.PlayerID) (r Result, err error) {
	err = tx.one(selectResults+`AND player_id = ?`, []any{id.Book, id.Number, correction, player}, resultColumns(&r)...)
	return r, err
}

// Results returns every player's part likewise, in the order in which they were written.
func (tx *Tx) Results(id RoundID, correction int64) ([]Result, error) {
	return list(tx, selectResults+`ORDER BY id`, []any{id.Book, id.Number, correction}, resultColumns)
}

// LatestRounds returns a book's, newest first and without their records, from the number start or, with 0, from the newest.
func (tx *Tx) LatestRounds(book string, start int64, limit int) ([]Round, error) {
	const query = `SELECT book, number, ended_at, void FROM rounds WHERE book = ? AND number <= ? ORDER BY number DESC LIMIT ?`
	return list(tx, query, []any{book, cmp.Or(start, math.MaxInt64), limit}, func(r *Round) []any {
		return []any{&r.ID.Book, &r.ID.Number, timeColumn{&r.EndedAt}, &r.Void}
	})
}
