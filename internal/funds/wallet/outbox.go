package wallet

import (
	"context"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// pollInterval is how often the outbox looks for calls that have fallen due, or that another node has left.
	pollInterval = time.Second
	// claimTime is how long the other nodes leave a call alone that one has begun to send.
	claimTime = callLimit + 5*time.Second
)

// Run works on the outbox until the context ends. It returns once no call is in flight.
func (w *Wallets) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	polls := time.NewTicker(pollInterval)
	defer polls.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.woken:
			w.dispatch(ctx, &workers, false)
		case <-polls.C:
			w.Keys.follow(ctx)
			w.dispatch(ctx, &workers, true)
			w.startProbes(ctx, &workers)
			w.refreshDoubted(ctx, &workers)
		}
	}
}

// dueWork is an operator with calls to send or, if it has a table, a player about whom that table must do something.
type dueWork struct {
	operator, table string
	player          ledger.PlayerID
}

// dispatch gives each wallet with calls that are due a goroutine of its own. A wallet that is down gets one only at a poll.
func (w *Wallets) dispatch(ctx context.Context, workers *sync.WaitGroup, isPoll bool) {
	const query = `
		SELECT DISTINCT operator_id, CASE WHEN state = 'open' THEN '' ELSE table_id END, CASE WHEN state = 'open' THEN 0 ELSE player_id END
		FROM wallet_calls WHERE due_at <= ?`
	all, _ := store.Get(ctx, w.Store, func(tx *store.Tx) ([]dueWork, error) { // After a failure, the next poll tries again.
		return store.List(tx, query, []any{store.Now().UnixMilli()}, func(d *dueWork) []any { return []any{&d.operator, &d.table, &d.player} })
	})
	for _, due := range all {
		switch l := w.lineTo(due.operator); {
		case due.table != "":
			if isPoll {
				w.Nudge(due.table, due.player)
			}
		case !isPoll && w.IsDown(due.operator):
		case l.isWorking.CompareAndSwap(false, true):
			workers.Go(func() { w.work(ctx, l) })
		default:
			signal(l.woken)
		}
	}
}

func (w *Wallets) startProbes(ctx context.Context, workers *sync.WaitGroup) {
	for _, found := range w.lines.Range {
		if l := found.(*line); w.IsDown(l.operator) && l.isProbing.CompareAndSwap(false, true) {
			workers.Go(func() { w.probe(ctx, l) })
		}
	}
}

// work sends a wallet's calls until none is due. Each turn stores what has come back and claims further calls, in one transaction.
// While the wallet is down, it sends a single call and ends.
func (w *Wallets) work(ctx context.Context, l *line) {
	attempts := make(chan attempt, callsAtOnce)
	var ended []attempt
	inFlight, room := 0, 1
	for {
		if !w.IsDown(l.operator) {
			room = callsAtOnce - inFlight
		}
		claimed, err := w.takeTurn(ctx, l.operator, ended, room)
		if err != nil && ctx.Err() == nil {
			w.Log.Error("the outbox cannot be stored, so its calls will be sent again", "operator", l.operator, "error", err)
		}
		for _, call := range claimed {
			go func() { attempts <- w.attempt(ctx, call) }()
		}
		inFlight += len(claimed)
		if inFlight == 0 {
			break
		}
		ended, room = gather(attempts, l.woken), 0
		inFlight -= len(ended)
	}
	l.isWorking.Store(false)
	if len(l.woken) > 0 {
		<-l.woken
		w.Wake()
	}
}

// gather waits for an attempt to end or for new calls, and returns all attempts that have ended by then.
func gather(attempts <-chan attempt, woken <-chan struct{}) (ended []attempt) {
	select {
	case first := <-attempts:
		ended = append(ended, first)
	case <-woken:
	}
	for len(attempts) > 0 {
		ended = append(ended, <-attempts)
	}
	return ended
}

// takeTurn stores the attempts that have ended, and claims up to room calls that are due.
func (w *Wallets) takeTurn(ctx context.Context, operator string, ended []attempt, room int) (claimed []storedCall, err error) {
	if ctx.Err() != nil {
		room = 0
	}
	// What the wallet has answered is worth storing even while the server stops.
	err = w.Store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		if err := saveAttempts(tx, ended); err != nil {
			return err
		}
		const claim = `
			UPDATE wallet_calls SET due_at = ?1, attempts = attempts + 1 WHERE id IN (
				SELECT id FROM wallet_calls WHERE operator_id = ?2 AND due_at <= ?3 AND state = 'open' ORDER BY due_at LIMIT ?4
			) RETURNING id`
		now := store.Now()
		args := []any{now.Add(claimTime).UnixMilli(), operator, now.UnixMilli(), room}
		ids, err := store.List(tx, claim, args, func(id *string) []any { return []any{id} })
		if err == nil {
			claimed, err = w.readCalls(tx, ids)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	w.followUp(ctx, ended)
	return claimed, nil
}

// followUp acts on attempts that have been stored: it takes the wallet's word for the balances, and reports declined charges.
func (w *Wallets) followUp(ctx context.Context, ended []attempt) {
	var readings []reading
	for _, a := range ended {
		balance, isKnown := a.got.balanceIn(a.Currency)
		switch {
		case a.State == store.CallDeclined:
			w.Nudge(a.Table, a.Player)
		case a.Kind == store.BetCall || a.Failures > 0:
		case a.Kind == store.WinCall && a.Attempts == 1 && isKnown:
			readings = append(readings, reading{player: a.Player, balance: balance, before: a.account})
		default:
			// A rollback's balance cannot be trusted, and the answer to a retry can be a copy of an old one.
			w.doubt(a.Player)
		}
	}
	w.learn(ctx, readings)
}
