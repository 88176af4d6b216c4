package wallet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Play keeps a wallet player's known balance right by itself. This file brings in what has happened at the operator besides, such as
// a deposit or another studio's game.

// refreshLimit is how long a player's request waits for their wallet's balance.
const refreshLimit = time.Second

// accountMark changes whenever a player's play changes what their wallet holds, or will hold.
type accountMark struct {
	version   int64
	undebited money.Amount
}

func markOf(balance ledger.Balance) accountMark {
	return accountMark{version: balance.Version, undebited: balance.Undebited}
}

// reading is a balance that a wallet has reported. Before is the player's account from before it was asked.
type reading struct {
	player  ledger.PlayerID
	balance money.Amount
	before  accountMark
}

// Refresh asks for a player's balance, and reports whether that has changed what they can stake. It waits at most a second.
// It does nothing for a player without a wallet, or one for whom it has just been called several times.
func (w *Wallets) Refresh(ctx context.Context, operator string, player ledger.PlayerID) bool {
	if w.Directory.Roster().WalletOf(operator) == nil {
		return false
	}
	if _, isAllowed := w.refreshes.Allow(fmt.Sprint(player)); !isAllowed {
		return false
	}
	changed := make(chan bool, 1)
	go func() { changed <- w.askBalance(context.WithoutCancel(ctx), player) }()
	// A wallet that is down is not waited for. It is still asked, because it may have failed only for the player whom the probe asks about.
	if w.IsDown(operator) {
		return false
	}
	select {
	case hasChanged := <-changed:
		return hasChanged
	case <-time.After(refreshLimit):
		return false
	}
}

// doubt has a player's balance asked for soon.
func (w *Wallets) doubt(player ledger.PlayerID) { w.doubted.Store(player, true) }

func (w *Wallets) refreshDoubted(ctx context.Context, workers *sync.WaitGroup) {
	started := 0
	for player := range w.doubted.Range {
		started++
		if started > callsAtOnce {
			return
		}
		w.doubted.Delete(player)
		workers.Go(func() { w.askBalance(ctx, player.(ledger.PlayerID)) })
	}
}

func (w *Wallets) askBalance(ctx context.Context, player ledger.PlayerID) (hasChanged bool) {
	const query = `
		SELECT wallet_players.operator_id, coalesce(external_id, ''), players.currency, token, table_id, version, undebited
		FROM wallet_players JOIN players ON id = wallet_players.player_id JOIN accounts ON name = 'player:' || id WHERE id = ?`
	call := Call{WalletCall: store.WalletCall{Kind: balanceCall, Player: player}}
	var before accountMark
	var busy map[ledger.PlayerID]bool
	err := w.Store.Read(ctx, func(tx *store.Tx) (err error) {
		if busy, err = withCallsInFlight(tx, []reading{{player: player}}); err != nil {
			return err
		}
		columns := []any{&call.Operator, &call.User, &call.Currency, &call.token, &call.Table, &before.version, &before.undebited}
		return tx.One(query, []any{player}, columns...)
	})
	if err != nil {
		return false
	}
	call.Currency = cmp.Or(call.Currency, w.Directory.Roster().Base)
	balance, isKnown := w.send(ctx, call).balanceIn(call.Currency)
	return isKnown && !busy[player] && w.learn(ctx, []reading{{player: player, balance: balance, before: before}})
}

// learn stores the readings that differ from what is known, and tells their players. It writes only if there is such a reading.
func (w *Wallets) learn(ctx context.Context, readings []reading) (hasChanged bool) {
	if len(readings) == 0 {
		return false
	}
	sheet, err := store.Get(ctx, w.Store, func(tx *store.Tx) (*ledger.Sheet, error) { return w.sheetAfter(tx, readings) })
	if err != nil || len(sheet.Changed()) == 0 {
		return false
	}
	var news feed.News
	err = w.Store.Write(ctx, func(tx *store.Tx) error {
		sheet, err := w.sheetAfter(tx, readings)
		if err != nil {
			return err
		}
		err = tx.SaveSheet(sheet)
		for account := range sheet.Changed() {
			player, _ := account.Player()
			status, statusErr := playerprotection.ReadStatus(tx, w.Config, player)
			if err = cmp.Or(err, statusErr); err == nil {
				news.Notes = append(news.Notes, status.News().Notes...)
			}
		}
		return err
	})
	if err != nil {
		return false
	}
	w.Hub.Send(news)
	return len(news.Notes) > 0
}

// sheetAfter returns the players' accounts with the readings taken in. It drops a reading that play may have overtaken.
func (w *Wallets) sheetAfter(tx *store.Tx, readings []reading) (*ledger.Sheet, error) {
	accounts := make([]ledger.Account, len(readings))
	for i, r := range readings {
		accounts[i] = ledger.Player(r.player)
	}
	sheet, sheetErr := tx.Sheet(accounts...)
	busy, err := withCallsInFlight(tx, readings)
	if err := errors.Join(sheetErr, err); err != nil {
		return nil, err
	}
	for _, r := range readings {
		known := sheet.Balance(ledger.Player(r.player))
		amount := w.Directory.Roster().Denomination(known.Currency).Floor(max(r.balance-known.Undebited, 0))
		if amount != known.Amount && markOf(known) == r.before && !busy[r.player] {
			sheet.Learn(r.player, amount)
		}
	}
	return sheet, nil
}

// withCallsInFlight returns those of the players whom the ledger counts a call for that may be just about to reach their wallet.
// A call that has failed is not among those: the wallet's own balance then shows best whether the player has the money.
func withCallsInFlight(tx *store.Tx, readings []reading) (map[ledger.PlayerID]bool, error) {
	asked := store.NewBulkRows(len(readings), "player BIGINT")
	for _, r := range readings {
		asked.Add(int64(r.player))
	}
	const query = `
		SELECT player FROM bulk_rows CROSS JOIN wallet_calls
		WHERE player_id = player AND due_at IS NOT NULL AND failures = 0 AND is_repeat = 0`
	busy := map[ledger.PlayerID]bool{}
	var player ledger.PlayerID
	err := tx.EachWith(asked, query, []any{&player}, func() error {
		busy[player] = true
		return nil
	})
	return busy, err
}
