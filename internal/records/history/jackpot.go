package history

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const winnersShown = 10

// Jackpot returns the pools as the ledger has them, and their latest winners under today's nicknames.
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
	prizes, err := tx.Prizes(winnersShown)
	if err != nil {
		return nil, err
	}
	for _, prize := range prizes {
		nickname, err := tx.NameOf(game.PlayerSender(prize.Player))
		if err != nil {
			return nil, err
		}
		board.Winners = append(board.Winners, wire.JackpotWinner{
			Nickname: nickname, Tag: prize.Player.Tag(), Level: prize.Level, Amount: prize.Amount, At: prize.At,
		})
	}
	return board, nil
}
