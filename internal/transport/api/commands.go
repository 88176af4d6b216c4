package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/transport/metrics"
)

// commandGate is the one way by which clients' commands reach the tables, over HTTP and on the streams.
type commandGate struct {
	metrics   *metrics.Metrics
	refusals  *refusals.Recorder
	approvals approvals.Approvals
}

// send gives a command to a table, and counts it in the metrics. It records a player's command that is refused, and files one
// from staff that needs a second person.
func (g commandGate) send(
	ctx context.Context, t table.Table, sender game.Sender, command []byte, arrived time.Time,
) (wire.Standing, error) {
	id, started := t.Spec().ID, time.Now()
	standing, err := t.Do(ctx, sender, command)
	g.metrics.CountCommand(id, time.Since(started), err)
	if approvals.IsNeeded(err) {
		return standing, g.approvals.File(ctx, id, sender, command, err)
	}
	if player, isPlayer := sender.Player(); isPlayer && err != nil {
		g.refusals.Note(arrived, id, player, command, err)
	}
	return standing, err
}
