// Package load plays at a live baccarat table with many players, over the same API as the pages. It measures how long
// they wait, and checks that each ends with the balance that the cards give.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

const (
	// patience is how long a table may make no progress, and a bet go unanswered. It outlasts a node's takeover.
	patience = 45 * time.Second
	// pause is the wait before something is tried again.
	pause = 250 * time.Millisecond
	// hands is how many players are signed up, or have their balance read, at once.
	hands = 16
)

// Plan is what to play.
type Plan struct {
	URL string
	// Table is empty for the first that suits.
	Table   string
	Players int
	Rounds  int
	// Bets is each player's in each round.
	Bets int
	// FlatOut has each player send a bet as soon as the last is answered.
	FlatOut bool
	// DealerToken has the run deal a studio table itself.
	DealerToken string
	// Progress gets a line for each step.
	Progress io.Writer
}

type run struct {
	Plan

	server  *client
	players []*player
	tally   tally
	// played is the id of the last round that the players bet on.
	played string
	dealer *dealer
}

// Run plays the plan. If it cannot finish, it returns the reason beside what it has measured.
func Run(ctx context.Context, plan Plan) (Report, error) {
	ctx, stop := context.WithCancel(ctx)
	var listening sync.WaitGroup
	defer listening.Wait()
	defer stop()

	server, err := newClient(plan.URL)
	if err != nil {
		return Report{}, err
	}
	defer server.http.CloseIdleConnections()
	r := &run{Plan: plan, server: server}
	if r.Table, err = r.chooseTable(ctx); err != nil {
		return Report{}, err
	}
	if plan.DealerToken != "" {
		if me, err := server.me(ctx, plan.DealerToken); err != nil || !me.Role.Covers(game.RoleDealer) {
			return Report{}, errors.New("--dealer-token is not the token of a member of this server's staff")
		}
		r.dealer = &dealer{run: r}
	}
	if err := r.seatPlayers(ctx, &listening); err != nil {
		return Report{}, err
	}
	for round := 1; round <= r.Rounds && err == nil; round++ {
		fmt.Fprintf(r.Progress, "Round %d of %d starts when betting opens\n", round, r.Rounds)
		err = r.playRound(ctx)
	}
	if err == nil {
		err = r.eachPlayer(ctx, r.checkBalance)
	} else if r.dealer != nil {
		r.dealer.finish(ctx)
	}
	report := r.tally.report(r.Plan)
	return report, errors.Join(err, report.failure())
}

func (r *run) seatPlayers(ctx context.Context, listening *sync.WaitGroup) error {
	fmt.Fprintf(r.Progress, "Seating %d players at %s\n", r.Players, r.Table)
	for i := range r.Players {
		r.players = append(r.players, newPlayer(r, i))
	}
	return r.eachPlayer(ctx, func(ctx context.Context, p *player) error {
		err := p.sitDown(ctx)
		if err == nil {
			listening.Go(func() { p.listen(ctx) })
		}
		return err
	})
}

// eachPlayer does work for a few players at a time, until it fails for one.
func (r *run) eachPlayer(ctx context.Context, work func(context.Context, *player) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var all sync.WaitGroup
	for range hands {
		all.Go(func() {
			for i := int(next.Add(1)); i <= len(r.players) && failure.Load() == nil; i = int(next.Add(1)) {
				if err := work(ctx, r.players[i-1]); err != nil {
					failure.CompareAndSwap(nil, &err)
				}
			}
		})
	}
	all.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *run) checkBalance(ctx context.Context, p *player) error {
	me, err := r.server.me(ctx, p.token)
	if err == nil {
		r.tally.noteBalance(me, p.due)
	}
	return err
}

// sleep reports whether the run goes on after d.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
