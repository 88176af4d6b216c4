package history

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const winnersShown = 10

// Prize is a jackpot that was won, with its winner's current nickname.
type Prize struct {
	game.Prize

	At       time.Time
	Nickname string
}

// Prizes returns the latest prizes, newest first.
func Prizes(tx *store.Tx, limit int) ([]Prize, error) {
	const query = `
		SELECT at, player_id, level, amount, (SELECT nickname FROM players WHERE players.id = player_id)
		FROM prizes ORDER BY id DESC LIMIT ?`
	return store.List(tx, query, []any{limit}, func(p *Prize) []any {
		return []any{store.TimeColumn(&p.At), &p.Player, &p.Level, &p.Amount, &p.Nickname}
	})
}

// Jackpot returns what the pools hold, and their latest winners.
func Jackpot(tx *store.Tx) (*wire.Jackpot, error) {
	board := &wire.Jackpot{Pools: map[string]money.Amount{}, Winners: []wire.JackpotWinner{}}
	for _, level := range jackpot.Levels {
		pool, err := tx.Balance(level.Pool())
		if err != nil {
			return nil, err
		}
		board.Pools[level.String()] = pool.Amount
		board.Version += pool.Version
	}
	prizes, err := Prizes(tx, winnersShown)
	if err != nil {
		return nil, err
	}
	for _, prize := range prizes {
		board.Winners = append(board.Winners, wire.JackpotWinner{
			Nickname: prize.Nickname, Tag: prize.Player.Tag(), Level: prize.Level, Amount: prize.Amount, At: prize.At,
		})
	}
	return board, nil
}
