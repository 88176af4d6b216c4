package reports

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// longestBreak is the longest gap between two of a dealer's rounds at a table that still counts as dealing.
const longestBreak = 5 * time.Minute

// DealerLine is one dealer's work in a period. A round counts for whoever held the table at its end.
type DealerLine struct {
	Dealer string
	Rounds int64
	// Dealing is the time of those rounds, and of the short gaps between them.
	Dealing time.Duration
	// TakenBack counts the entries that were taken back, Discarded the cards that left the shoe by mistake and the throws that did
	// not count, Voided the rounds that were voided, and Amended the corrections and adjustments after payment.
	TakenBack, Discarded, Voided, Amended int64
}

// RoundsPerHour returns the dealer's pace.
func (l DealerLine) RoundsPerHour() float64 {
	return float64(l.Rounds) / max(l.Dealing, time.Millisecond).Hours()
}

// Mistakes returns the sum of all four kinds.
func (l DealerLine) Mistakes() int64 { return l.TakenBack + l.Discarded + l.Voided + l.Amended }

// MistakesPerHundred returns the mistakes in a hundred rounds.
func (l DealerLine) MistakesPerHundred() float64 {
	return 100 * float64(l.Mistakes()) / float64(l.Rounds)
}

// ByDealer returns a line for each person who dealt in a period, by name. With an empty table it covers all tables.
func ByDealer(tx *store.Tx, period Period, table string) ([]DealerLine, error) {
	const query = `
		SELECT book, number, ended_at, record FROM rounds
		WHERE ended_at >= ? AND ended_at < ? AND record LIKE '%"dealer":%' ORDER BY ended_at`
	from, until := period.Bounds(tx.Calendar())
	tally := dealerTally{lines: map[string]*DealerLine{}, lastEnd: map[[2]string]time.Time{}}
	mistakes, err := mistakesSince(tx, from)
	if err != nil {
		return nil, err
	}
	var id store.RoundID
	var endedAt time.Time
	var record json.RawMessage
	columns := []any{&id.Book, &id.Number, store.TimeColumn(&endedAt), store.JSONColumn(&record)}
	err = tx.Each(query, []any{from.UnixMilli(), until.UnixMilli()}, columns, func() error {
		if table == "" || table == id.Book {
			tally.add(id.Book, game.DealingOf(record), endedAt, mistakes[id])
		}
		return nil
	})
	var lines []DealerLine
	for _, name := range slices.Sorted(maps.Keys(tally.lines)) {
		lines = append(lines, *tally.lines[name])
	}
	return lines, err
}

// mistakesSince returns the kinds of incident that staff have caused, by round. It starts a day early, since a round can begin
// before the period that it ends in.
func mistakesSince(tx *store.Tx, from time.Time) (map[store.RoundID][]string, error) {
	kinds := map[store.RoundID][]string{}
	var id store.RoundID
	var kind string
	const query = `SELECT book, round, kind FROM incidents WHERE at >= ? AND staff <> ''`
	err := tx.Each(query, []any{from.AddDate(0, 0, -1).UnixMilli()}, []any{&id.Book, &id.Number, &kind}, func() error {
		kinds[id] = append(kinds[id], kind)
		return nil
	})
	return kinds, err
}

type dealerTally struct {
	lines map[string]*DealerLine
	// lastEnd has the end of each dealer's latest round, by dealer and table.
	lastEnd map[[2]string]time.Time
}

func (t dealerTally) add(table string, dealing game.Dealing, endedAt time.Time, incidents []string) {
	if dealing.Dealer == "" {
		return
	}
	line := cmp.Or(t.lines[dealing.Dealer], &DealerLine{Dealer: dealing.Dealer})
	t.lines[dealing.Dealer] = line
	shift := [2]string{dealing.Dealer, table}
	began := cmp.Or(dealing.OpenedAt, endedAt)
	if began.Sub(t.lastEnd[shift]) <= longestBreak {
		began = t.lastEnd[shift]
	}
	t.lastEnd[shift] = endedAt
	line.Rounds++
	line.Dealing += endedAt.Sub(began)
	counters := map[string]*int64{
		"take-back": &line.TakenBack, "discard": &line.Discarded, "no-roll": &line.Discarded,
		"void": &line.Voided, "correct": &line.Amended, "adjust": &line.Amended,
	}
	for _, kind := range incidents {
		if counter := counters[kind]; counter != nil {
			*counter++
		}
	}
}
