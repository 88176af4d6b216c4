package cashier

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Retell sends every player who is connected to this node their balance. A node calls it when messages from other nodes may
// have been lost.
func (c Cashier) Retell(ctx context.Context) error {
	connected := c.Hub.Everyone()
	accounts := make([]ledger.Account, len(connected))
	for i, player := range connected {
		accounts[i] = ledger.Player(player)
	}
	sheet, err := store.Get(ctx, c.Store, func(tx *store.Tx) (*ledger.Sheet, error) { return tx.Sheet(accounts...) })
	if err != nil {
		return err
	}
	var news feed.News
	for _, player := range connected {
		balance := wire.BalanceOf(sheet.Balance(ledger.Player(player)))
		news.Notes = append(news.Notes, feed.Note{Player: player, Elsewhere: balance.News()})
	}
	c.Hub.Deliver(news)
	return nil
}
