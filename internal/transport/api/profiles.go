package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

// profiles assembles the document that describes a caller to themselves.
type profiles struct {
	store      *store.Store
	protection playerprotection.Service
	directory  *operators.Directory
	wallets    *wallet.Wallets
	// era is [store.Installation.Era].
	era string
}

// fresh is [profiles.of] for a caller who asks about themselves. A player's wallet is asked for their balance first.
func (p profiles) fresh(ctx context.Context, c caller) (wire.Me, error) {
	if player, isPlayer := c.Player(); isPlayer {
		p.wallets.Refresh(ctx, c.Operator, player)
	}
	return p.of(ctx, c.Sender)
}

// of returns a sender's name and role. For a player it adds the balance, and the limits of player protection.
func (p profiles) of(ctx context.Context, sender game.Sender) (wire.Me, error) {
	me := wire.Me{ID: sender.ID, Role: sender.Role, Nickname: sender.Name, Era: p.era}
	player, isPlayer := sender.Player()
	if !isPlayer {
		return me, nil
	}
	funds, err := store.GetUnisolated(ctx, p.store, func(tx *store.Tx) (store.Funds, error) { return tx.FundsOf(player) })
	if err != nil {
		return wire.Me{}, err
	}
	roster := p.directory.Roster()
	me.Nickname = funds.Nickname
	me.Tag = player.Tag()
	me.Balance = funds.Balance.Amount
	me.BalanceVersion = funds.Balance.Version
	me.Wallet = funds.Balance.HasWallet
	me.Debt = funds.Debt
	me.Currency = funds.Currency.CodeOr(roster.Base)
	me.Multiplier = roster.Denomination(funds.Currency).Multiplier
	me.Protection = p.protection.ShowFor(funds)
	return me, nil
}
