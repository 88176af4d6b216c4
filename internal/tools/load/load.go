// Package load is the load generator behind `sabot load`. It plays at a live baccarat table with many guests, over the
// same API as the pages. It measures how long they wait for each bet's acknowledgement and each round's result, and
// finally checks every balance against its own settlement of the bets.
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
	// stallLimit is how long a table may make no progress, or a bet go unanswered, before that counts as a failure.
	// It is longer than another node needs to take a table over.
	stallLimit = 45 * time.Second
	// retryDelay is the wait before something is tried again.
	retryDelay = 250 * time.Millisecond
	// parallelCalls is how many players are signed up, or have their balance read, at the same time.
	parallelCalls = 16
)

// Plan describes a load test.
type Plan struct {
	URL string
	// Table is the table's id. If it is empty, the first suitable table is used.
	Table   string
	Players int
	Rounds  int
	// Bets is the number of bets that each player places in each round.
	Bets int
	// FlatOut makes each player send a bet as soon as the previous one is answered, instead of spreading bets over the window.
	FlatOut bool
	// DealerToken, if set, is a dealer's token. The run then deals at a table that needs a human dealer.
	DealerToken string
	// Progress receives a line of text for each step.
	Progress io.Writer
}

// run is the state of a load test in progress.
type run struct {
	Plan

	server  *client
	players []*player
	tally   tally
	// played is the id of the last round that the players bet on.
	played string
	dealer *dealer
}

// Run carries out the plan. If it cannot finish, or a check fails, it returns an error together with what it has measured.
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
	r.Table, err = r.chooseTable(ctx)
	if err != nil {
		return Report{}, err
	}
	if plan.DealerToken != "" {
		me, err := server.me(ctx, plan.DealerToken)
		if err != nil || !me.Role.Covers(game.RoleDealer) {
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

// eachPlayer calls work for every player, a few at a time. It stops at the first error, and returns it.
func (r *run) eachPlayer(ctx context.Context, work func(context.Context, *player) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var all sync.WaitGroup
	for range parallelCalls {
		all.Go(func() {
			for failure.Load() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(r.players) {
					return
				}
				if err := work(ctx, r.players[i]); err != nil {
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

// sleep waits for d and returns true. It returns false as soon as ctx ends.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
