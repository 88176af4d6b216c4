package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/transport/metrics"
)

// commandGate is the one way by which clients' commands reach the tables, over HTTP and on the streams.
type commandGate struct {
	metrics   *metrics.Metrics
	refusals  *refusals.Recorder
	approvals approvals.Approvals
	wallets   *wallet.Wallets
}

// send gives a command to a table, and counts it in the metrics. It records a player's command that is refused, and files one
// from staff that needs a second person.
func (g commandGate) send(
	ctx context.Context, t table.Table, from tokens.Holder, command []byte, arrived time.Time,
) (wire.Standing, error) {
	id, sender, started := t.Spec().ID, from.Sender, time.Now()
	standing, err := t.Do(ctx, sender, command)
	player, isPlayer := sender.Player()
	// A wallet player may have deposited since their balance was last known.
	if isPlayer && refusal.CodeOf(err) == game.DebitNoFunds && g.wallets.Refresh(ctx, from.Operator, player) {
		standing, err = t.Do(ctx, sender, command)
	}
	g.metrics.CountCommand(id, time.Since(started), err)
	if approvals.IsNeeded(err) {
		return standing, g.approvals.File(ctx, id, sender, command, err)
	}
	if isPlayer && err != nil {
		g.refusals.Note(arrived, id, player, command, err)
	}
	return standing, err
}
