package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/jackpots"
	"github.com/sabot-games/sabot/internal/engine/lobby"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/cameras"
)

// subscriptions starts subscriptions. A subscription is a snapshot of something, and then every change of it.
//
// In each method the reader joins the hub first, and the rest is read afterwards. In the other order, a change in between would
// be lost.
type subscriptions struct {
	store    *store.Store
	hub      *feed.Hub
	lobby    *lobby.Feed
	meters   *jackpots.Meters
	cameras  *cameras.Cameras
	profiles profiles
}

// watchTable sends the table as the viewer may see it, and then its jackpot and cameras. It can be called again with another
// viewer, when an onlooker signs in.
func (s subscriptions) watchTable(ctx context.Context, t table.Table, viewer game.Sender, reader *feed.Reader) error {
	if err := t.Watch(ctx, viewer, reader); err != nil {
		return err
	}
	jackpot, err := s.meters.AtTable(ctx, t)
	if err != nil {
		return err
	}
	sendJackpot(reader, jackpot)
	s.cameras.Show(t.Spec().ID, func(v *wire.Video) { reader.Send(wire.Message{Type: "video", Video: v}.Encode()) })
	return nil
}

// watchLobby sends the lobby, and then the jackpot.
func (s subscriptions) watchLobby(ctx context.Context, reader *feed.Reader) error {
	s.lobby.Watch(ctx, reader)
	jackpot, err := s.meters.InLobby(ctx)
	sendJackpot(reader, jackpot)
	return err
}

func sendJackpot(reader *feed.Reader, jackpot *wire.Jackpot) {
	if jackpot != nil {
		reader.Send(wire.Message{Type: "jackpot", Jackpot: jackpot}.Encode())
	}
}

// sendOwn sends a player their balance, which a table that had to be resynchronised may have changed unheard. At a shared table
// it also sends what they last bet there, so that a page knows whether there is anything to repeat.
func (s subscriptions) sendOwn(ctx context.Context, t table.Table, viewer game.Sender, reader *feed.Reader) error {
	player, isPlayer := viewer.Player()
	if !isPlayer {
		return nil
	}
	var balance ledger.Balance
	var bets []game.SettledBet
	err := s.store.Browse(ctx, func(tx *store.Tx) (err error) {
		balance, bets, err = tx.BalanceAndLastBets(store.Seat{Book: t.Spec().ID, Player: player})
		return err
	})
	if err != nil {
		return err
	}
	reader.Send(wire.BalanceOf(balance).News())
	if len(bets) > 0 {
		reader.Send(wire.Message{Type: "last_bets", LastBets: bets}.Encode())
	}
	return nil
}
