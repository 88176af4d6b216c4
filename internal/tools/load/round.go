package load

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/url"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// Players tend to bet late, so rushShare of the bets are put into the final rush of the betting window.
	rushShare = 0.4
	rush      = 2 * time.Second
	// lastCall is how long before the close the last bets are sent.
	lastCall = 300 * time.Millisecond
)

func (r *run) playRound(ctx context.Context) error {
	// Collecting garbage now makes it less likely that this process pauses while it measures.
	runtime.GC()
	opened, err := r.pollUntil(ctx, func(seen snapshot) bool {
		// Wait for a round that has just opened. Joining one late would squeeze the bets into less time than planned.
		left := seen.ClosesAt.Sub(seen.Now).Seconds()
		return seen.Phase == "betting" && seen.Round != r.played && left > 0.8*seen.Rules.BettingSeconds-pollInterval.Seconds()
	})
	if err != nil {
		return err
	}
	r.played = opened.Round
	r.bet(ctx, opened)
	if _, err := r.pollUntil(ctx, func(seen snapshot) bool { return seen.Round != opened.Round || !seen.inPlay() }); err != nil {
		return err
	}
	return r.settle(ctx, opened)
}

func (r *run) bet(ctx context.Context, opened snapshot) {
	began := time.Now()
	var all sync.WaitGroup
	for _, p := range r.players {
		all.Go(func() {
			p.begin(opened.Round)
			for n, due := range schedule(r.Bets, began, opened.local(opened.ClosesAt)) {
				if r.FlatOut {
					due = time.Now()
				} else if !sleep(ctx, time.Until(due)) {
					return
				}
				bet := choose(opened, p.number, n)
				code := p.place(ctx, n, bet, opened.Rules.Terms.Bets[bet].Min, due)
				// A player who bets flat out stops when betting has closed.
				if r.FlatOut && isTooLate(code) {
					return
				}
			}
		})
	}
	all.Wait()
	r.tally.noteBetting(time.Since(began))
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

// choose returns a player's nth bet. Half of the players back Banker and half Player, and each cycles through that side,
// Tie and that side's pair. If the round does not accept a bet, the player's side is used instead.
func choose(opened snapshot, player, n int) common.Bet {
	bets := [...]common.Bet{common.Banker, common.Tie, "banker-pair"}
	if player%2 == 1 {
		bets = [...]common.Bet{common.Player, common.Tie, "player-pair"}
	}
	bet := bets[n%len(bets)]
	_, offered := opened.Rules.Terms.Bets[bet]
	if !offered || bet.IsSideBet() && !opened.View.SideBetsOpen || slices.Contains(opened.View.ClosedBets, bet) {
		return bets[0]
	}
	return bet
}

// settle waits until every player has heard the round's result. It then fetches the cards, and updates each player's
// expected balance.
func (r *run) settle(ctx context.Context, opened snapshot) error {
	hearing, stop := context.WithTimeout(ctx, stallLimit)
	defer stop()
	heard := make([]time.Time, len(r.players))
	for i, p := range r.players {
		heard[i] = p.awaitResult(hearing)
	}
	var round wire.PlayedRound
	if err := r.server.callWithRetries(ctx, r.players[0].token, "/rounds/"+url.PathEscape(opened.Round), nil, &round); err != nil {
		return err
	}
	settlement, err := settlementOf(round)
	if err != nil {
		return err
	}
	r.tally.rounds.Add(1)
	confirmed := opened.local(round.EndedAt)
	if r.dealer != nil {
		confirmed = r.dealer.confirmed
	}
	for i, p := range r.players {
		for bet, stake := range p.stakes {
			p.due += settlement(bet, stake) - stake
		}
		if len(p.stakes) > 0 {
			r.tally.noteResult(confirmed, heard[i])
		}
	}
	return nil
}

func settlementOf(round wire.PlayedRound) (common.Settlement, error) {
	var record live.Record
	var terms live.Terms
	err := errors.Join(json.Unmarshal(round.Record, &record), json.Unmarshal(round.Terms, &terms))
	if err != nil || round.Void {
		return common.StakeBack, err
	}
	return terms.Settlement(baccarat.Coup{Player: record.Player.Cards, Banker: record.Banker.Cards}), nil
}
