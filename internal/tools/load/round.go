package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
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

func (t *table) playCoup(ctx context.Context) error {
	opened, err := t.pollUntil(ctx, func(seen snapshot) bool {
		// Wait for a round that has just opened. Joining one late would squeeze the bets into less time than planned.
		left := seen.ClosesAt.Sub(seen.Now).Seconds()
		return seen.Phase == "betting" && seen.Round != t.played && left > 0.8*seen.Rules.BettingSeconds-pollInterval.Seconds()
	})
	if err != nil {
		return err
	}
	t.played = opened.Round
	for _, p := range t.players {
		p.begin(opened.Round)
	}
	err = t.bet(ctx, opened.local(opened.ClosesAt), func(p *player, n int, due time.Time) string {
		bet := choose(opened, p.number, n)
		stake := opened.Rules.Terms.Bets[bet].Min
		got := p.place(ctx, opened.Round, n, fmt.Sprintf(`"type":"bet","bets":{%q:%q}`, bet, stake), stake, due)
		if got.isAccepted() {
			p.stakes[bet] += stake
		}
		return got.code()
	})
	if err != nil {
		return err
	}
	if _, err := t.pollUntil(ctx, func(seen snapshot) bool { return seen.Round != opened.Round || !seen.inPlay() }); err != nil {
		return err
	}
	return t.settle(ctx, opened)
}

// bet has every player make their bets of one betting window. The function place sends a player's nth, and returns any refusal's code.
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
func (t *table) settle(ctx context.Context, opened snapshot) error {
	hearing, stop := context.WithTimeout(ctx, stallLimit)
	defer stop()
	heard := make([]time.Time, len(t.players))
	for i, p := range t.players {
		heard[i] = p.awaitResult(hearing)
	}
	var round wire.PlayedRound
	if err := t.server.callWithRetries(ctx, t.players[0].Token, "/rounds/"+url.PathEscape(opened.Round), nil, &round); err != nil {
		return err
	}
	settlement, err := settlementOf(round)
	if err != nil {
		return err
	}
	t.tally.rounds.Add(1)
	confirmed := opened.local(round.EndedAt)
	if t.dealer != nil {
		confirmed = t.dealer.confirmed
	}
	for i, p := range t.players {
		for bet, stake := range p.stakes {
			p.due += settlement(bet, stake)
		}
		if len(p.stakes) > 0 {
			t.tally.noteResult(confirmed, heard[i])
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
