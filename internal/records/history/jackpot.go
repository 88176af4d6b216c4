package history

import (
	"cmp"
	"math"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const winnersShown = 10

// Prize is a jackpot that was won, with its winner's current nickname.
type Prize struct {
	game.Prize

	// ID rises from one prize to the next.
	ID       int64
	At       time.Time
	Nickname string
	Currency ledger.Currency
}

// won returns the prize as a sum that can be shown in any currency.
func (p Prize) won() ledger.Mixed {
	won := ledger.Mixed{Amount: p.Value}
	if !p.Currency.IsBase() {
		won.Foreign = []ledger.MixedPart{{Currency: p.Currency, Amount: p.Amount, Value: p.Value}}
	}
	return won
}

// Prizes returns prizes, newest first. It starts at the id start, or at the newest if that is 0.
func Prizes(tx *store.Tx, start int64, limit int) ([]Prize, error) {
	const query = `
		SELECT prizes.id, at, player_id, level, amount, value, nickname, currency
		FROM prizes CROSS JOIN players WHERE players.id = player_id AND prizes.id <= ? ORDER BY prizes.id DESC LIMIT ?`
	return store.List(tx, query, []any{cmp.Or(start, math.MaxInt64), limit}, func(p *Prize) []any {
		return []any{&p.ID, store.TimeColumn(&p.At), &p.Player, &p.Level, &p.Amount, &p.Value, &p.Nickname, store.TextColumn(&p.Currency)}
	})
}

// Jackpot returns what the pools hold, and their latest winners.
func Jackpot(tx *store.Tx) (*wire.Jackpot, error) {
	board := &wire.Jackpot{Pools: map[string]money.Amount{}, Winners: []wire.JackpotWinner{}}
	sheet, err := tx.Sheet(jackpot.Accounts()...)
	if err != nil {
		return nil, err
	}
	for _, level := range jackpot.Levels {
		pool := sheet.Balance(level.Pool())
		board.Pools[level.String()] = pool.Amount
		board.Version += pool.Version
	}
	prizes, err := Prizes(tx, 0, winnersShown)
	if err != nil {
		return nil, err
	}
	for _, prize := range prizes {
		board.Winners = append(board.Winners, wire.JackpotWinner{
			Nickname: prize.Nickname, Tag: prize.Player.Tag(), Level: prize.Level, Mixed: prize.won(), At: prize.At,
		})
	}
	return board, nil
}
