package equipment

import (
	"context"
	"log/slog"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/engine/table"
)

// shoe is a card-reading shoe that this node listens to.
type shoe struct {
	link    shoereader.Link
	stop    context.CancelFunc
	stopped chan struct{}
}

func (s *shoe) disconnect() {
	s.stop()
	<-s.stopped
}

// followShoe connects or disconnects a table's shoe, if the table's settings or its owner have changed.
func (e *Equipment) followShoe(ctx context.Context, t table.Table) {
	id := t.Spec().ID
	link := t.Spec().Setup.ShoeReader
	isWanted := link != shoereader.Link{} && isOpenHere(t, t.Listing())
	if s := e.shoes[id]; s != nil && (!isWanted || s.link != link) {
		s.disconnect()
		delete(e.shoes, id)
	}
	if !isWanted || e.shoes[id] != nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	s := &shoe{link: link, stop: stop, stopped: make(chan struct{})}
	e.shoes[id] = s
	go func() {
		defer close(s.stopped)
		e.Listen(ctx, link, ShoeTable{table: t, log: e.Log})
	}()
}

// ShoeTable is a table as its card-reading shoe reaches it.
type ShoeTable struct {
	table table.Table
	log   *slog.Logger
}

// Round returns the id of the table's latest round.
func (t ShoeTable) Round() string { return t.table.Listing().Round }

// Tell returns once the table has taken the signal, or the context has ended.
func (t ShoeTable) Tell(ctx context.Context, signal shoereader.Signal) {
	if ctx.Err() != nil {
		return
	}
	spec := t.table.Spec()
	if err := submit(ctx, t.table, spec.Game.ShoeMove(signal)); err != nil {
		t.log.Warn("a table refused a signal from its shoe", "table", spec.ID, "signal", signal.Kind, "code", refusal.CodeOf(err))
	}
}
