package load

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// tally collects the measurements of all players. It is safe for concurrent use.
type tally struct {
	rounds, resent, lost, reconnections atomic.Int64
	lobbyMessages, chatMessages         atomic.Int64
	seating                             time.Duration

	mu                        sync.Mutex
	acknowledgements, results []time.Duration
	refusals                  map[string]Refusal
	unheard, checked          int
	betting                   time.Duration
	wrongBalances             []string
}

func (t *tally) noteBet(wait time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.acknowledgements = append(t.acknowledgements, wait)
}

func (t *tally) noteRefusal(problem *wire.Problem) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.refusals == nil {
		t.refusals = map[string]Refusal{}
	}
	t.refusals[problem.Code] = Refusal{problem.Code, t.refusals[problem.Code].Count + 1, problem.Detail + adviceFor(problem)}
}

func (t *tally) noteBetting(betting time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.betting += betting
}

func (t *tally) noteResult(confirmed, heard time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if heard.IsZero() {
		t.unheard++
		return
	}
	t.results = append(t.results, max(heard.Sub(confirmed), 0))
}

func (t *tally) noteBalance(me wire.Me, due money.Amount) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.checked++
	if me.Balance != due {
		t.wrongBalances = append(t.wrongBalances, fmt.Sprintf("player %d has %s, and the results give %s", me.ID, me.Balance, due))
	}
}

func (t *tally) report(plan Plan, tables int) Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	byCode := func(a, b Refusal) int { return cmp.Compare(a.Code, b.Code) }
	return Report{
		Table:           plan.Table,
		Players:         plan.Players,
		Rounds:          int(t.rounds.Load()) / tables,
		SeatingSeconds:  t.seating.Seconds(),
		LobbyMessages:   t.lobbyMessages.Load(),
		ChatMessages:    t.chatMessages.Load(),
		Bets:            len(t.acknowledgements),
		BetsPerSecond:   float64(len(t.acknowledgements)) / max(t.betting/time.Duration(tables), 1).Seconds(),
		Acknowledgement: percentilesOf(t.acknowledgements),
		Result:          percentilesOf(t.results),
		Resent:          t.resent.Load(),
		Lost:            t.lost.Load(),
		Reconnections:   t.reconnections.Load(),
		Unheard:         t.unheard,
		BalancesChecked: t.checked,
		// These two must not be nil, so that JSON has [] for an empty list.
		Refusals:      append([]Refusal{}, slices.SortedFunc(maps.Values(t.refusals), byCode)...),
		WrongBalances: append([]string{}, t.wrongBalances...),
	}
}

// percentilesOf sorts waits and applies the nearest-rank method, so each figure is a wait that really occurred.
func percentilesOf(waits []time.Duration) Percentiles {
	if len(waits) == 0 {
		return Percentiles{}
	}
	slices.Sort(waits)
	at := func(percent int) float64 {
		rank := (len(waits)*percent + 99) / 100
		return float64(waits[rank-1].Microseconds()) / 1000
	}
	return Percentiles{P50: at(50), P90: at(90), P99: at(99), Max: at(100)}
}
