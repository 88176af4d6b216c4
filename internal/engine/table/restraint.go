package table

import (
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// post has the ledger take a step's transfers. A new stake must first pass its player's guard and the table's exposure.
func (b *batch) post(book *book, step game.Step, outcome game.Outcome) error {
	id, _ := step.By.Player()
	stake := outcome.Staked(id)
	if stake == 0 && !outcome.Restakes {
		return b.writes.Sheet.Post(outcome.Transfers...)
	}
	player := b.players[id]
	guard, err := player.Guard.Stake(b.momentOf(player, step.At), stake)
	if err != nil {
		return err
	}
	// A stake that lowers the exposure is welcome even where that is above the limit.
	if most := b.table.spec.MaxExposure; most > 0 && book.state.Exposure(step.Event) > max(most, book.state.Exposure(nil)) {
		return refusal.Conflict("exposure_limit", "The table cannot take that much on these bets in this round.")
	}
	if err := b.writes.Sheet.Post(outcome.Transfers...); err != nil || guard == player.Guard {
		return err
	}
	player.Guard = guard
	b.players[id], b.writes.Guarded[id] = player, player
	return nil
}

func (b *batch) momentOf(player store.Player, now time.Time) protection.Moment {
	return protection.Moment{Now: now, Net: b.writes.Sheet.Balance(ledger.Player(player.ID)).Net, Reminder: b.table.Reminder}
}

func (b *batch) protectionNotes() (notes []feed.Note) {
	for _, player := range b.writes.Guarded {
		shown := player.Guard.Shown(b.momentOf(player, b.table.clock.now()), b.balance(ledger.Player(player.ID)))
		message := wire.Message{Type: "protection", Protection: shown}.Encode()
		notes = append(notes, feed.Note{Player: player.ID, Here: message, Elsewhere: message})
	}
	return notes
}

func (t *Runner) riskOf(b *book) wire.Risk {
	risk := wire.Risk{Stakes: b.state.Status().Stakes, Exposure: b.state.Exposure(nil), MaxExposure: t.spec.MaxExposure}
	if counter, counts := b.state.(game.Counter); counts {
		risk.Edges = counter.Edges()
	}
	return risk
}
