// Package history tells players what has happened to their money. It reads rounds' records, never the journal.
package history

import (
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Page asks for a part of a list that runs from the newest to the oldest.
type Page struct {
	Cursor Cursor `query:"cursor" doc:"The \"next\" of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

// cut takes rows that were read with one to spare, and returns the page and the spare row's cursor.
func cut[Row any](page Page, rows []Row, cursorOf func(Row) int64) ([]Row, string) {
	if len(rows) <= page.Limit {
		return rows, ""
	}
	return rows[:page.Limit], Cursor{line: cursorOf(rows[page.Limit])}.String()
}

// Rounds returns a page of the rounds that a player has played.
func Rounds(tx *store.Tx, player ledger.PlayerID, page Page) (wire.History, error) {
	lines, err := tx.History(player, page.Cursor.line, page.Limit+1)
	history := wire.History{Rounds: []wire.PlayedRound{}}
	lines, history.Next = cut(page, lines, func(p store.Played) int64 { return p.Cursor })
	for _, line := range lines {
		played, err := lineOf(tx, line)
		if err != nil {
			return history, err
		}
		played.VoidedLater = line.VoidedLater && line.Correction == 0
		history.Rounds = append(history.Rounds, played)
	}
	return history, err
}

func lineOf(tx *store.Tx, line store.Played) (wire.PlayedRound, error) {
	if line.Correction != 0 {
		return asCorrection(tx, shown(line), line)
	}
	return shown(line), nil
}

// Round returns a round with its terms, and with the part that player had in it, if any.
// A round at a private table is found only for its own player, unless anyPlayers is set.
func Round(tx *store.Tx, id string, player ledger.PlayerID, anyPlayers bool) (wire.PlayedRound, error) {
	unknown := refusal.NotFound("unknown_round", "No round %.80q has ended.", id)
	round, err := tx.Round(store.ParseRoundID(id))
	if errors.Is(err, store.ErrNotFound) {
		return wire.PlayedRound{}, unknown
	} else if err != nil {
		return wire.PlayedRound{}, err
	}
	book, err := tx.Book(round.ID.Book)
	if err != nil {
		return wire.PlayedRound{}, err
	}
	if book.Player != 0 && book.Player != player && !anyPlayers {
		return wire.PlayedRound{}, unknown
	}
	result, err := tx.Result(round.ID, 0, player)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return wire.PlayedRound{}, err
	}
	played := shown(store.Played{Table: book.Table, Game: book.Game, Round: round, Result: result})
	corrections, err := tx.Corrections(round.ID)
	for _, correction := range corrections {
		seen, err := correctionFor(tx, correction, player)
		if err != nil {
			return played, err
		}
		played.VoidedLater = played.VoidedLater || correction.Void
		// An adjustment is its own player's business.
		if seen.Record != nil || seen.Change != nil || anyPlayers {
			played.Corrections, played.Corrected = append(played.Corrections, seen), played.Corrected || seen.Record != nil
		}
	}
	return played, err
}

func shown(p store.Played) wire.PlayedRound {
	round := wire.PlayedRound{
		Round: p.Round.ID.String(), Table: p.Table, Game: p.Game, EndedAt: p.Round.EndedAt, Void: p.Round.Void,
		Record: p.Round.Record, Terms: p.Round.Terms, Corrected: p.Corrected,
		Bets: append([]game.SettledBet{}, p.Result.Bets...), Detail: p.Result.Detail,
	}
	round.Staked, round.Returned = game.Totals(round.Bets)
	if p.Result.Player != 0 {
		round.Balance = &p.Result.Balance
	}
	return round
}

// Transactions returns a page of a player's deposits and withdrawals.
func Transactions(tx *store.Tx, player ledger.PlayerID, page Page) (wire.Transactions, error) {
	payments, err := tx.Payments(player, page.Cursor.line, page.Limit+1)
	list := wire.Transactions{Transactions: []wire.Transaction{}}
	payments, list.Next = cut(page, payments, func(p store.Payment) int64 { return p.Number })
	for _, payment := range payments {
		list.Transactions = append(list.Transactions, Transaction(payment))
	}
	return list, err
}

// Transaction returns a payment as its player sees it.
func Transaction(p store.Payment) wire.Transaction {
	return wire.Transaction{ID: p.ID, Type: string(p.Reason), Amount: p.Amount, Balance: p.Balance, At: p.At}
}
