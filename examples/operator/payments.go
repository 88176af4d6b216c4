package main

import (
	"context"
	"errors"
	"log"
	"net/http"
	"sync"
)

type outcome string

const (
	unknown outcome = "unknown"
	made    outcome = "made"
	refused outcome = "refused"
)

// payment is a deposit or a withdrawal, with its outcome as far as this site knows it.
type payment struct {
	ID, Player, Type, Amount string
	Outcome                  outcome
	// Cause is Sabot's reason for a refusal.
	Cause string
	// attempts counts how often the payment has been sent.
	attempts int
}

// paymentLog remembers each player's latest payment, in memory. A real site keeps its payments in a database, so that
// they survive a restart, and retries those with an unknown outcome in the background.
type paymentLog struct {
	sabot  sabot
	mutex  sync.Mutex
	latest map[string]*payment
}

func (l *paymentLog) latestOf(player string) payment {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if latest := l.latest[player]; latest != nil {
		return *latest
	}
	return payment{}
}

// pay sends a payment to Sabot, and retries once if no answer comes. Retrying is safe because the id is an idempotency key.
// If the player has an earlier payment with an unknown outcome, pay sends that one again and drops the wanted one.
func (l *paymentLog) pay(ctx context.Context, wanted payment) payment {
	entry := l.record(wanted)
	sent := l.send(ctx, entry)
	if sent.Outcome == unknown {
		sent = l.send(ctx, entry)
	}
	return sent
}

// record stores a payment before it is sent, so that it is not forgotten if its answer is lost. It returns the payment to
// send. That is the player's previous payment if its outcome is unknown, or if wanted only repeats it.
func (l *paymentLog) record(wanted payment) *payment {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	latest := l.latest[wanted.Player]
	isRepeated := latest != nil && latest.ID == wanted.ID && latest.Type == wanted.Type && latest.Amount == wanted.Amount
	if latest == nil || latest.Outcome != unknown && !isRepeated {
		wanted.Outcome = unknown
		l.latest[wanted.Player] = &wanted
	}
	return l.latest[wanted.Player]
}

// send makes one attempt at a payment, unless its outcome is known already. It returns the payment as it stands afterwards.
func (l *paymentLog) send(ctx context.Context, entry *payment) payment {
	l.mutex.Lock()
	entry.attempts++
	p := *entry
	l.mutex.Unlock()
	if p.Outcome != unknown {
		return p
	}
	err := l.sabot.post(ctx, "/transactions", fields{"id": p.ID, "player": p.Player, "type": p.Type, "amount": p.Amount}, &struct{}{})

	l.mutex.Lock()
	defer l.mutex.Unlock()
	cause, isRefusal := errors.AsType[*refusal](err)
	// Sabot answers 401 and 429 before it looks at the id. After such an answer, an earlier attempt may still have succeeded.
	isUnread := isRefusal && (cause.Status == http.StatusUnauthorized || cause.Status == http.StatusTooManyRequests)
	isFinalRefusal := isRefusal && (!isUnread || entry.attempts == 1)
	switch {
	case err == nil:
		// This is where a real site moves the money in its own books too.
		entry.Outcome = made
	case isFinalRefusal && entry.Outcome == unknown:
		entry.Outcome = refused
		entry.Cause = cause.Detail
	default:
		log.Printf("payment %q has no answer yet: %v", p.ID, err)
	}
	return *entry
}
