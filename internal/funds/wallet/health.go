package wallet

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	// missesUntilDown is how many attempts in a row must go unanswered before a wallet counts as down.
	missesUntilDown = 5
	// attemptsTimed is how many of the latest attempts a wallet's latency is taken from.
	attemptsTimed = 200
)

// health is what a node has seen of a wallet. A refusal is an answer, so it counts as a sign of health.
type health struct {
	mu sync.Mutex
	Health
	misses int
	// patience is the accept_time that a debit has last run out of, or 0. A slower answer is of no use to that table, and is a miss.
	patience time.Duration
	times    []time.Duration
	// lastPlayer is whose balance is asked for, to find out whether the wallet is back.
	lastPlayer ledger.PlayerID
}

// Health is a wallet's condition, as one node sees it.
type Health struct {
	// DownSince is zero unless the wallet is down.
	DownSince  time.Time
	AnsweredAt time.Time
	// LastFault is the latest thing that came in place of an answer.
	LastFault string
	// Median and Slowest are of the latest attempts.
	Median, Slowest time.Duration
}

// HealthOf returns the condition of an operator's wallet.
func (w *Wallets) HealthOf(operator string) Health {
	h := &w.lineTo(operator).health
	h.mu.Lock()
	defer h.mu.Unlock()
	shown := h.Health
	if times := slices.Sorted(slices.Values(h.times)); len(times) > 0 {
		shown.Median = times[len(times)/2]
		shown.Slowest = times[len(times)-1]
	}
	return shown
}

// IsDown reports whether an operator's wallet has stopped answering. Its players' stakes are then refused without asking it.
func (w *Wallets) IsDown(operator string) bool {
	h := &w.lineTo(operator).health
	h.mu.Lock()
	defer h.mu.Unlock()
	return !h.DownSince.IsZero()
}

func (w *Wallets) note(call Call, got answer, took time.Duration) {
	h := &w.lineTo(call.Operator).health
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lastPlayer = call.Player
	h.times = append(h.times[max(len(h.times)-attemptsTimed+1, 0):], took)
	if got.Status != "" && (h.patience == 0 || took < h.patience) {
		w.noteAnswer(call.Operator, h)
	} else {
		w.noteMiss(call.Operator, h, cmp.Or(got.fault, "an answer after "+took.Round(time.Millisecond).String()))
	}
	if w.Observe != nil {
		w.Observe(call.Operator, string(call.Kind), resultOf(got), took)
	}
}

func (w *Wallets) noteAnswer(operator string, h *health) {
	if !h.DownSince.IsZero() {
		w.Log.Info("a wallet is back", "operator", operator)
		w.Wake()
	}
	h.misses = 0
	h.patience = 0
	h.DownSince = time.Time{}
	h.AnsweredAt = store.Now()
}

func (w *Wallets) noteMiss(operator string, h *health, fault string) {
	h.misses++
	h.LastFault = fault
	if h.misses == missesUntilDown {
		h.DownSince = store.Now()
		w.Log.Error("a wallet is down, so its players' stakes are refused until it is back", "operator", operator, "fault", fault)
	}
}

func (h *health) noteTimeOut(acceptTime time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.patience = acceptTime
}

func resultOf(got answer) string {
	switch got.Status {
	case statusOK:
		return "ok"
	case "":
		return "no_answer"
	}
	return "refused"
}

// probe asks a wallet that is down for a balance, because no stake would find out that it is back.
func (w *Wallets) probe(ctx context.Context, l *line) {
	defer l.isProbing.Store(false)
	l.health.mu.Lock()
	player := l.health.lastPlayer
	l.health.mu.Unlock()
	w.askBalance(ctx, player)
}
