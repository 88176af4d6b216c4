package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

const (
	// Players tend to bet late, so rushShare of the bets are put into the final rush of the betting window.
	rushShare = 0.4
	rush      = 2 * time.Second
	// lastCall is how long before the close the last bets are sent.
	lastCall = 300 * time.Millisecond
)

// bet has every player place their bets for one betting window, and waits until all have. The function place sends a player's nth
// bet, and returns the code of its refusal, or "".
func (t *table) bet(ctx context.Context, closes time.Time, place func(p *player, n int, due time.Time) string) error {
	began := time.Now()
	var all sync.WaitGroup
	for _, p := range t.players {
		all.Go(func() {
			reloadsBefore := p.chooseReload()
			for n, due := range schedule(t.Bets, began, closes) {
				if t.FlatOut {
					due = time.Now()
				} else if !sleep(ctx, time.Until(due)) {
					return
				}
				if n == reloadsBefore {
					_ = p.socket.Load().Close() // The player connects again.
				}
				// A player who bets flat out stops when betting has closed.
				if code := place(p, n, due); t.FlatOut && isTooLate(code) {
					return
				}
			}
		})
	}
	all.Wait()
	t.tally.noteBetting(time.Since(began))
	if t.tally.lost.Load() > 0 {
		return fmt.Errorf("table %s has not answered for %s, so no balance is checked: is the server still there?", t.ID, stallLimit)
	}
	return ctx.Err()
}

// chooseReload returns the number of the bet before which the player drops their connection in this round, or -1.
func (p *player) chooseReload() int {
	if rand.N(100) < p.table.ReloadPercent {
		return rand.N(p.table.Bets)
	}
	return -1
}

func isTooLate(code string) bool { return code == "betting_closed" || code == "wrong_round" }

// schedule returns random times for one player's bets within a betting window, in order.
func schedule(bets int, opens, closes time.Time) []time.Time {
	window := max(closes.Sub(opens), 1)
	window -= min(lastCall, window/4)
	times := make([]time.Time, bets)
	for i := range times {
		stretch := window
		if rand.Float64() < rushShare {
			stretch = min(window, rush-lastCall)
		}
		times[i] = opens.Add(window - rand.N(stretch))
	}
	slices.SortFunc(times, time.Time.Compare)
	return times
}
