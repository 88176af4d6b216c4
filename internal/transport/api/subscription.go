package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/jackpots"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
)

// subscription is a client's view of one table: the table's state, and then every change of it. It knows nothing about the
// socket that carries its messages.
type subscription struct {
	table table.Table
	// reader queues the messages for the client.
	reader *feed.Reader
}

func newSubscription(t table.Table) subscription {
	return subscription{table: t, reader: feed.NewReader(t.Spec().ID)}
}

// subscriptions starts and ends subscriptions.
type subscriptions struct {
	hub      *feed.Hub
	meters   *jackpots.Meters
	cameras  *cameras.Cameras
	profiles profiles
}

// start sends the table as the viewer may see it, then its jackpot and cameras, and then a player's limits and balance. It
// can be called again with another viewer, when an onlooker signs in.
//
// The reader joins the table first, and the rest is read afterwards. In the other order, a change in between would be lost.
func (s subscriptions) start(ctx context.Context, sub subscription, viewer game.Sender) error {
	if err := sub.table.Watch(ctx, viewer, sub.reader); err != nil {
		return err
	}
	jackpot, err := s.meters.AtTable(ctx, sub.table)
	if err != nil {
		return err
	}
	if jackpot != nil {
		sub.reader.Send(wire.Message{Type: "jackpot", Jackpot: jackpot}.Encode())
	}
	s.cameras.Show(sub.table.Spec().ID, func(v *wire.Video) { sub.reader.Send(wire.Message{Type: "video", Video: v}.Encode()) })
	if viewer.Role != game.RolePlayer {
		return nil
	}
	me, err := s.profiles.of(ctx, viewer)
	if err != nil {
		return err
	}
	sub.reader.Send(wire.Message{Type: "protection", Protection: me.Protection}.Encode())
	sub.reader.Send(wire.Balance{Amount: me.Balance, Version: me.BalanceVersion}.News())
	return nil
}

func (s subscriptions) end(sub subscription) { s.hub.Leave(sub.reader) }
