package risk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/store"
)

// longestShoeInRounds is how far before a round with a bet the cards of its shoe can have begun.
const longestShoeInRounds = 110

// span is some rounds in a row in one book.
type span struct {
	book        string
	first, last int64
}

// spansOf returns each book's rounds that have a result with an id in a range. It groups by an expression, or SQLite would read
// all results through their index by book.
func spansOf(tx *store.Tx, after, until int64) ([]span, error) {
	const query = `SELECT book || '', min(round), max(round) FROM results WHERE id > ? AND id <= ? AND correction = 0 GROUP BY 1`
	return store.List(tx, query, []any{after, until}, func(s *span) []any { return []any{&s.book, &s.first, &s.last} })
}

// unseenOf leaves out the rounds that the watch has followed, and adds those before each span that nobody bet on.
func (w *Watch) unseenOf(spans []span) *store.BulkRows {
	unseen := store.NewBulkRows(len(spans), "asked TEXT, earliest BIGINT, latest BIGINT")
	for _, s := range spans {
		unseen.Add(s.book, max(remembered(w.books, s.book).Round+1, s.first-longestShoeInRounds), s.last)
	}
	return unseen
}

// storedRound is a round with what is needed to decode it.
type storedRound struct {
	Round
	game              string
	isVoid            bool
	record, termsHash []byte
}

// readRounds returns the rounds of some spans, each book's in their order. It leaves out those of a game that cannot be watched.
func (s *Scanner) readRounds(tx *store.Tx, spans *store.BulkRows) (rounds []*Round, _ error) {
	const query = `
		SELECT book, number, table_id, ended_at, game, void, record, terms_hash FROM bulk_rows CROSS JOIN books CROSS JOIN rounds
		WHERE name = asked AND book = asked AND number >= earliest AND number <= latest`
	var all []storedRound
	var r storedRound
	columns := []any{&r.ID.Book, &r.ID.Number, &r.Table, store.TimeColumn(&r.EndedAt), &r.game, &r.isVoid, &r.record, &r.termsHash}
	err := tx.EachWith(spans, query, columns, func() error {
		all = append(all, r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	plays, err := readPlays(tx, spans)
	odds := map[payTableKey]*game.PayTable{}
	for i := 0; i < len(all) && err == nil; i++ {
		g, isKnown := games.Named(all[i].game)
		if !isKnown || g.Watched.PayTable == nil {
			continue
		}
		if !all[i].isVoid {
			all[i].Plays = plays[all[i].ID]
		}
		err = s.decode(tx, g, &all[i], odds)
		rounds = append(rounds, &all[i].Round)
	}
	inOrderOfPlay(rounds)
	return rounds, err
}

// inOrderOfPlay sorts rounds by their end. Each book's stay in the order of their numbers, even if the clock was set back between them.
func inOrderOfPlay(rounds []*Round) {
	slices.SortFunc(rounds, func(a, b *Round) int {
		return cmp.Or(cmp.Compare(a.ID.Book, b.ID.Book), cmp.Compare(a.ID.Number, b.ID.Number))
	})
	for i := 1; i < len(rounds); i++ {
		if before := rounds[i-1]; before.ID.Book == rounds[i].ID.Book && before.EndedAt.After(rounds[i].EndedAt) {
			rounds[i].EndedAt = before.EndedAt
		}
	}
	slices.SortStableFunc(rounds, func(a, b *Round) int { return a.EndedAt.Compare(b.EndedAt) })
}

func readPlays(tx *store.Tx, spans *store.BulkRows) (map[store.RoundID][]Play, error) {
	const query = `
		SELECT book, round, player_id, denomination, bets FROM bulk_rows CROSS JOIN results
		WHERE book = asked AND round >= earliest AND round <= latest AND correction = 0`
	plays := map[store.RoundID][]Play{}
	var id store.RoundID
	var play Play
	columns := []any{&id.Book, &id.Number, &play.Player, store.DenominationColumn(&play.Denomination), store.JSONColumn(&play.Bets)}
	err := tx.EachWith(spans, query, columns, func() error {
		plays[id] = append(plays[id], play)
		play = Play{}
		return nil
	})
	return plays, err
}

// decode reads each set of terms only once, and keeps it in odds.
func (s *Scanner) decode(tx *store.Tx, g *game.Game, r *storedRound, odds map[payTableKey]*game.PayTable) (err error) {
	r.Terms = fmt.Sprintf("%.6x", r.termsHash)
	key := payTableKey{r.Table, r.Terms}
	if odds[key] == nil {
		var terms []byte
		if err := tx.One(`SELECT terms FROM terms WHERE hash = ?`, []any{r.termsHash}, &terms); err != nil {
			return err
		}
		table, err := g.Watched.PayTable(s.ConfigOf(r.Table), terms)
		if err != nil {
			return fmt.Errorf("the terms of round %s: %w", r.ID, err)
		}
		odds[key] = &table
	}
	r.Odds = odds[key]
	if !g.Private {
		r.Dealer = game.DealingOf(r.record).Dealer
	}
	if g.Watched.Cards != nil {
		r.Shoe, r.Cards, err = g.Watched.Cards(r.record)
	}
	return err
}
