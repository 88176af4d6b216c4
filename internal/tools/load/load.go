// Package load is the load generator behind `sabot load`. It plays at some tables with many guests, over the
// same API as the pages. It measures how long they wait for each bet's acknowledgement and each round's result, and
// finally checks every balance.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// stallLimit is how long a table may make no progress, or a bet go unanswered, before that counts as a failure.
	// It is longer than another node needs to take a table over.
	stallLimit = 45 * time.Second
	// retryDelay is the wait before something is tried again.
	retryDelay = 250 * time.Millisecond
	// parallelCalls is how many players are signed up, or have their balance read, at the same time.
	parallelCalls = 128
)

// Plan describes a load test.
type Plan struct {
	URL string
	// Table is a table's id, or several with commas between them. If it is empty, the first suitable baccarat table is used.
	Table   string
	Players int
	Rounds  int
	// Bets is the number of bets that each player places in each round.
	Bets int
	// FlatOut makes each player send a bet as soon as the previous one is answered, instead of spreading bets over the window.
	FlatOut bool
	// DealerToken, if set, is a dealer's token. The run then deals at a table that needs a human dealer.
	DealerToken string
	// Visitors is the number of further guests, who only watch the lobby.
	Visitors int
	// Chat is the number of messages that all players together send in a minute.
	Chat int
	// ReloadPercent is the share of the players who drop their connection during each round.
	ReloadPercent int
	// NoPings leaves out the ping that a page sends every few seconds.
	NoPings bool
	// Progress receives a line of text for each step.
	Progress io.Writer
}

// run is the state of a load test in progress.
type run struct {
	Plan
	server *client
	tally  tally
	// background has the goroutines that go on until the run's context ends.
	background sync.WaitGroup
}

// Run carries out the plan. If it cannot finish, or a check fails, it returns an error together with what it has measured.
func Run(ctx context.Context, plan Plan) (Report, error) {
	server, err := newClient(plan.URL)
	if err != nil {
		return Report{}, err
	}
	defer server.http.CloseIdleConnections()
	r := &run{Plan: plan, server: server}
	ctx, stop := context.WithCancel(ctx)
	defer r.background.Wait()
	defer stop()

	tables, err := r.chooseTables(ctx)
	if err != nil {
		return Report{}, err
	}
	players, err := r.seatPlayers(ctx, tables)
	if err != nil {
		return Report{}, err
	}
	if r.Chat > 0 {
		r.background.Go(func() { r.chat(ctx, players) })
	}
	err = r.playAt(ctx, tables)
	if err == nil {
		err = eachOf(players, func(p *player) error { return p.checkBalance(ctx) })
	}
	report := r.tally.report(r.Plan, len(tables))
	return report, errors.Join(err, report.failure())
}

// seatPlayers deals the players out to the tables in turn, and connects them and the lobby's visitors.
func (r *run) seatPlayers(ctx context.Context, tables []*table) (players []*player, _ error) {
	fmt.Fprintf(r.Progress, "Seating %d players at %s\n", r.Players, r.Table)
	for i := range r.Players {
		t := tables[i%len(tables)]
		t.players = append(t.players, newPlayer(t, len(t.players)))
		players = append(players, t.players[len(t.players)-1])
	}
	began := time.Now()
	if err := eachOf(players, func(p *player) error { return p.sitDown(ctx) }); err != nil {
		return nil, err
	}
	r.tally.seating = time.Since(began)
	defer r.server.http.CloseIdleConnections()
	return players, eachOf(make([]struct{}, r.Visitors), func(struct{}) error { return r.visitLobby(ctx) })
}

// playAt plays all rounds, each table at its own pace. The first failure stops the other tables.
func (r *run) playAt(ctx context.Context, tables []*table) error {
	all, ctx := errgroup.WithContext(ctx)
	for i, t := range tables {
		all.Go(func() (err error) {
			for round := 1; round <= r.Rounds && err == nil; round++ {
				if i == 0 {
					fmt.Fprintf(r.Progress, "Round %d of %d starts when betting opens\n", round, r.Rounds)
					// Collecting garbage now makes it less likely that this process pauses while it measures.
					runtime.GC()
				}
				err = t.playRound(ctx)
			}
			if err != nil && t.dealer != nil {
				t.dealer.finish(ctx)
			}
			return err
		})
	}
	return all.Wait()
}

// eachOf calls work for every item, a few at a time. It stops at the first error, and returns it.
func eachOf[Item any](items []Item, work func(Item) error) error {
	all, failed := errgroup.WithContext(context.Background())
	all.SetLimit(parallelCalls)
	for i := 0; i < len(items) && failed.Err() == nil; i++ {
		all.Go(func() error { return work(items[i]) })
	}
	return all.Wait()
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
