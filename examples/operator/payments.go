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

// payment is a deposit or a withdrawal, and what is known of it.
type payment struct {
	ID, Player, Type, Amount string
	Outcome                  outcome
	// Cause is Sabot's reason for a refusal.
	Cause string
	// sent counts the requests for it.
	sent int
}

// books have each player's latest payment. A real site keeps them in its database, where they survive a restart, and
// sends those of unknown outcome again by itself.
type books struct {
	sabot  sabot
	mutex  sync.Mutex
	latest map[string]*payment
}

func (b *books) latestOf(player string) payment {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if latest := b.latest[player]; latest != nil {
		return *latest
	}
	return payment{}
}

// pay sends a payment, and once more if no answer comes. Sabot counts an id once, however often it is sent.
// While a player has a payment of unknown outcome, that one is sent in place of any other.
func (b *books) pay(ctx context.Context, wanted payment) payment {
	entry := b.enter(wanted)
	sent := b.send(ctx, entry)
	if sent.Outcome == unknown {
		sent = b.send(ctx, entry)
	}
	return sent
}

// enter writes a payment down before it is sent, so that it is not forgotten if its answer is lost.
func (b *books) enter(wanted payment) *payment {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	latest := b.latest[wanted.Player]
	isRepeated := latest != nil && latest.ID == wanted.ID && latest.Type == wanted.Type && latest.Amount == wanted.Amount
	if latest == nil || latest.Outcome != unknown && !isRepeated {
		wanted.Outcome = unknown
		b.latest[wanted.Player] = &wanted
	}
	return b.latest[wanted.Player]
}

// send makes one request for a payment whose outcome is unknown, and returns what is known afterwards.
func (b *books) send(ctx context.Context, entry *payment) payment {
	b.mutex.Lock()
	entry.sent++
	p := *entry
	b.mutex.Unlock()
	if p.Outcome != unknown {
		return p
	}
	err := b.sabot.post(ctx, "/transactions", fields{"id": p.ID, "player": p.Player, "type": p.Type, "amount": p.Amount}, &struct{}{})

	b.mutex.Lock()
	defer b.mutex.Unlock()
	cause, isRefusal := errors.AsType[*refusal](err)
	// With these two, Sabot has not looked at the id. So they say nothing of an earlier request for it.
	isUnread := isRefusal && (cause.Status == http.StatusUnauthorized || cause.Status == http.StatusTooManyRequests)
	switch {
	case err == nil:
		// This is where a real site moves the money in its own books too.
		entry.Outcome = made
	case isRefusal && (!isUnread || entry.sent == 1) && entry.Outcome == unknown:
		entry.Outcome, entry.Cause = refused, cause.Detail
	default:
		log.Printf("payment %q has no answer yet: %v", p.ID, err)
	}
	return *entry
}
