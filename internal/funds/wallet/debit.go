package wallet

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// betAttempts is how often a bet is sent while its outcome is unknown, if there is time.
	betAttempts      = 3
	pauseBetweenBets = 100 * time.Millisecond
)

// Debit sends the stored bets of some debits, and returns each player's verdict. It returns soon after the context's deadline at the
// latest. Each operator's bets have goroutines of their own, so a slow wallet holds up no other.
func (w *Wallets) Debit(ctx context.Context, debits []game.Debit) map[ledger.PlayerID]store.Verdict {
	began := time.Now()
	ids := make([]string, len(debits))
	for i, debit := range debits {
		ids[i] = debit.ID
	}
	bets, err := store.Get(ctx, w.Store, func(tx *store.Tx) ([]storedCall, error) { return w.readCalls(tx, ids) })
	if err != nil {
		w.Log.Error("a round's debits cannot be read, so none stands", "error", err)
		return nil
	}
	verdicts := make([]store.Verdict, len(bets))
	slots := map[string]chan struct{}{}
	var all sync.WaitGroup
	for i, bet := range bets {
		if slots[bet.Operator] == nil {
			slots[bet.Operator] = make(chan struct{}, callsAtOnce)
		}
		slot := slots[bet.Operator]
		all.Go(func() {
			slot <- struct{}{}
			defer func() { <-slot }()
			verdicts[i] = w.debitOne(ctx, bet.Call, began)
		})
	}
	all.Wait()
	byPlayer := make(map[ledger.PlayerID]store.Verdict, len(bets))
	for i, bet := range bets {
		byPlayer[bet.Player] = verdicts[i]
	}
	return byPlayer
}

func (w *Wallets) debitOne(ctx context.Context, bet Call, began time.Time) store.Verdict {
	if w.IsDown(bet.Operator) {
		return store.Verdict{Code: game.DebitUnavailable, IsUntouched: true, Answer: "it was not sent, because the wallet was down"}
	}
	verdict := w.sendBet(ctx, bet, true)
	if deadline, _ := ctx.Deadline(); verdict.Code == game.DebitUnavailable && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		w.lineTo(bet.Operator).health.noteTimeOut(deadline.Sub(began))
	}
	if verdict.Code == game.DebitNoFunds {
		w.doubt(bet.Player)
	}
	return verdict
}

// sendBet tries a bet until it stands, is refused or has run out of attempts or time. With isNew, it has never been sent before.
//
// Only a refusal of its very first attempt shows that nothing was taken. A bet that has emptied the wallet, for example, can get
// "not enough money" when it is sent again.
func (w *Wallets) sendBet(ctx context.Context, bet Call, isNew bool) store.Verdict {
	verdict := store.Verdict{Code: game.DebitUnavailable, IsUntouched: isNew}
	for range betAttempts {
		got := w.send(ctx, bet)
		if !got.wasSent {
			verdict.Answer = cmp.Or(verdict.Answer, got.String())
			return verdict
		}
		verdict.Attempts++
		verdict.Answer = got.String()
		code, isRefused := refusals[got.Status]
		verdict.IsUntouched = verdict.IsUntouched && (code == game.DebitNoFunds || code == game.DebitOverLimit)
		switch {
		case got.Status == statusOK && ctx.Err() == nil:
			verdict.Code = game.DebitAccepted
			return verdict
		case isRefused:
			verdict.Code = code
			return verdict
		}
		select {
		case <-ctx.Done():
		case <-time.After(pauseBetweenBets):
		}
	}
	return verdict
}
