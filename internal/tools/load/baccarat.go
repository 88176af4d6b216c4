package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// snapshot is the state of a live baccarat table at one moment, as the API returns it.
type snapshot struct {
	wire.Status

	Now   time.Time  `json:"now"`
	Seq   int64      `json:"seq"`
	Rules live.Rules `json:"rules"`
	View  live.View  `json:"view"`
	// ahead is how far the server's clock is ahead of this machine's.
	ahead time.Duration
}

func (s snapshot) inPlay() bool { return isInPlay(s.Phase) }

// isInPlay reports whether a round of live baccarat in that phase is still to be paid or voided.
func isInPlay(phase string) bool {
	return phase == game.Betting || phase == game.Accepting || phase == "dealing"
}

// local converts a time on the server's clock to this machine's clock.
func (s snapshot) local(at time.Time) time.Time { return at.Add(-s.ahead) }

// playCoup has all players bet on one round of live baccarat, and waits for its result.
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

func (t *table) poll(ctx context.Context) (seen snapshot, err error) {
	asked := time.Now()
	err = t.server.callWithRetries(ctx, t.DealerToken, tablePath(t.ID), nil, &seen)
	// The server read its clock between the request and the response. Assume the smallest offset that is consistent with that.
	seen.ahead = max(min(0, seen.Now.Sub(asked)+time.Millisecond), time.Until(seen.Now))
	return seen, err
}

// pollUntil polls the table until wanted returns true, and returns that state. If the run has a dealer, it deals meanwhile.
func (t *table) pollUntil(ctx context.Context, wanted func(snapshot) bool) (snapshot, error) {
	var last snapshot
	rounds := map[string]bool{}
	moved := time.Now()
	for {
		seen, err := t.poll(ctx)
		if err != nil || wanted(seen) {
			return seen, err
		}
		if seen.Seq != last.Seq || seen.Phase == "betting" {
			last = seen
			moved = time.Now()
		}
		rounds[seen.Round] = true
		switch {
		case len(rounds) > mostMissed:
			err = fmt.Errorf("table %s closes before the players can start: raise its betting_time", t.ID)
		case time.Since(moved) > stallLimit:
			err = fmt.Errorf("table %s has not moved for %s: it is paused, or needs a dealer (see --dealer-token)", t.ID, stallLimit)
		case t.dealer != nil && seen.Phase != game.Accepting:
			err = t.dealer.act(ctx, seen)
		case !t.awaitChange(ctx):
			err = ctx.Err()
		}
		if err != nil {
			return seen, err
		}
	}
}
