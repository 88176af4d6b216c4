package app

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/transport/metrics"
)

// newOperators makes the directory of operators and the keeper of their statements, each of which needs the other.
func newOperators(cfg *config.Config, db *store.Store, hub *feed.Hub) (*operators.Directory, *statements.Keeper) {
	directory := &operators.Directory{Store: db, Changed: hub.DropOutdated, Defaults: operators.Defaults{
		TimeZone: cfg.TimeZone.Location().String(), FrameOrigins: cfg.Operator.FrameOrigins,
		MinimumAge: cfg.Notice.MinimumAge, HelpURL: cfg.Notice.HelpURL,
	}}
	keeper := &statements.Keeper{Store: db, Now: store.Now, Terms: func(tx *store.Tx) (map[string]statements.Terms, error) {
		roster, err := directory.AsOf(tx)
		if err != nil {
			return nil, err
		}
		terms := map[string]statements.Terms{}
		for _, o := range roster.Operators() {
			terms[o.ID] = statements.Terms{TimeZone: o.TimeZone, RevenueShare: o.RevenueShare}
		}
		return terms, nil
	}}
	// A new time zone or revenue share must not apply to rounds that have been played, or to a month that is over.
	directory.BeforeChange = keeper.Update
	return directory, keeper
}

// newWallets connects the wallets to the tables and to the metrics.
func newWallets(options wallet.Options, tables *registry.Registry, measured *metrics.Metrics) *wallet.Wallets {
	options.Nudge = tables.Nudge
	options.Observe = measured.CountWalletCall
	wallets := wallet.New(options)
	measured.Watch(wallets)
	return wallets
}

// followSettings reads what an admin may have changed on another node.
func (a *App) followSettings(ctx context.Context) error {
	return errors.Join(a.directory.Follow(ctx), a.catalogue.Follow(ctx))
}
