package load

import (
	"context"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// diceSnapshot is a Dice52 table at one moment. Unlike with a [snapshot], the server's clock is assumed to match this machine's.
type diceSnapshot struct {
	wire.Status
	Rules dice52.Rules `json:"rules"`
}

// playThrow has every player add to a stake on white 6, which stays on the table until a seven takes it. The first player also plays the
// main game, because no dice are thrown without one.
func (t *table) playThrow(ctx context.Context) error {
	opened, err := t.awaitDice(ctx, func(seen diceSnapshot) bool { return seen.Phase == "betting" && seen.Round != t.played })
	if err != nil {
		return err
	}
	t.played = opened.Round
	shooter, base := t.players[0], opened.Rules.Terms.Board.BaseStake
	// The table refuses this while a series is under way, which does no harm: the dice are then thrown anyway.
	join := fmt.Sprintf(`"type":"join","bets":{"base":%q,"odds-4":%q}`, base, t.MinBet)
	if shooter.send(ctx, opened.Round, "join", join, time.Now()).isAccepted() {
		shooter.due -= base + t.MinBet
	}
	white := fmt.Sprintf(`"type":"bet","bets":{"white-6":%q}`, t.MinBet)
	err = t.bet(ctx, opened.ClosesAt, func(p *player, n int, due time.Time) string {
		return p.place(ctx, opened.Round, n, white, t.MinBet, due).code()
	})
	if err != nil {
		return err
	}
	_, err = t.awaitDice(ctx, func(seen diceSnapshot) bool { return seen.Round != opened.Round || seen.Phase == "paid" })
	if err == nil {
		t.tally.rounds.Add(1)
	}
	return err
}

func (t *table) awaitDice(ctx context.Context, wanted func(diceSnapshot) bool) (diceSnapshot, error) {
	for moved := time.Now(); time.Since(moved) < stallLimit; t.awaitChange(ctx) {
		var seen diceSnapshot
		if err := t.server.callWithRetries(ctx, "", tablePath(t.ID), nil, &seen); err != nil || wanted(seen) {
			return seen, err
		}
		if seen.Phase == "betting" {
			moved = time.Now()
		}
	}
	return diceSnapshot{}, fmt.Errorf("table %s has not moved for %s: it is paused, or needs a croupier", t.ID, stallLimit)
}
