// Package history lists what has happened to players' money: rounds, corrections, payments, debts and jackpots. It makes the
// API's documents for players, staff and the operator. It reads the rounds' records and never the journal, which holds secrets.
package history

import (
	"errors"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Rounds returns a page of the rounds that a player has played, with a line of its own for each correction.
func Rounds(tx *store.Tx, player ledger.PlayerID, page Page) (wire.History, error) {
	history := wire.History{Rounds: []wire.PlayedRound{}}
	lines, err := linesOf(tx, player, page.Cursor.position, page.Limit+1)
	if err != nil {
		return history, err
	}
	lines, history.Next = cutToPage(page, lines, idOfLine)
	for _, l := range lines {
		played, err := l.document(tx)
		if err != nil {
			return history, err
		}
		played.VoidedLater = l.voidedLater && l.correction == 0
		history.Rounds = append(history.Rounds, played)
	}
	return history, nil
}

// Net returns what a line of history added to its player's balance. It is negative for a loss.
func Net(played wire.PlayedRound) money.Amount { return played.Returned - played.Staked }

// ErrUnknownRound returns the refusal for a round that has not ended, or that its reader may not see.
func ErrUnknownRound(id string) error {
	return refusal.NotFound("unknown_round", "No round %.80q has ended.", id)
}

// Round returns a round with its terms and corrections, and with the part that player had in it, if any.
// A round at a private table is found only for its own player and for staff who see all players.
func Round(tx *store.Tx, id string, player ledger.PlayerID, seesAllPlayers bool) (wire.PlayedRound, error) {
	round, err := tx.Round(store.ParseRoundID(id))
	if errors.Is(err, store.ErrNotFound) {
		return wire.PlayedRound{}, ErrUnknownRound(id)
	} else if err != nil {
		return wire.PlayedRound{}, err
	}
	book, err := tx.Book(round.ID.Book)
	if err != nil {
		return wire.PlayedRound{}, err
	}
	if book.Player != 0 && book.Player != player && !seesAllPlayers {
		return wire.PlayedRound{}, ErrUnknownRound(id)
	}
	result, err := tx.ResultOf(round.ID, 0, player)
	if store.IgnoreNotFound(err) != nil {
		return wire.PlayedRound{}, err
	}
	played := line{table: book.Table, game: book.Game, round: round, result: result}.asRound()
	err = addCorrections(tx, &played, player, seesAllPlayers)
	return played, err
}
