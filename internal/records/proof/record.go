package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/store"
)

var errNotDisclosed = refusal.NotFound("not_disclosed",
	"No shoe or series with that commitment is over. A solo shoe also needs its player's token.")

// Find returns the record of the shoe or series with a commitment, once it is over. A solo shoe is found only for its own
// player and for staff who see all players.
func Find(tx *store.Tx, commitment string, reader game.Sender) (fair.Record, error) {
	disclosure, err := DisclosureOf(tx, strings.ToLower(commitment))
	if errors.Is(err, store.ErrNotFound) {
		return fair.Record{}, errNotDisclosed
	} else if err != nil {
		return fair.Record{}, err
	}
	book, err := tx.Book(disclosure.Book)
	if err != nil {
		return fair.Record{}, err
	}
	player, _ := reader.Player()
	if book.Player != 0 && book.Player != player && !reader.Role.SeesAllPlayers() {
		return fair.Record{}, errNotDisclosed
	}
	return recordOf(tx, book.Game, disclosure)
}

// DisclosureOf returns the seed behind a commitment. It returns [store.ErrNotFound] for as long as the seed is in use.
func DisclosureOf(tx *store.Tx, commitment string) (store.Disclosure, error) {
	const query = `SELECT disclosure, player_seed, book, first_round, last_round FROM disclosures WHERE commitment = ?`
	var d store.Disclosure
	err := tx.One(query, []any{commitment}, &d.Text, &d.PlayerSeed, &d.Book, &d.FirstRound, &d.LastRound)
	return d, err
}

// roundsOf returns the rounds that a seed was used for, oldest first. Each has only its ID, Void and Record.
func roundsOf(tx *store.Tx, d store.Disclosure) ([]store.Round, error) {
	const query = `SELECT book, number, void, record FROM rounds WHERE book = ? AND number BETWEEN ? AND ? ORDER BY number`
	return store.List(tx, query, []any{d.Book, d.FirstRound, d.LastRound}, func(r *store.Round) []any {
		return []any{&r.ID.Book, &r.ID.Number, &r.Void, store.JSONColumn(&r.Record)}
	})
}

// recordOf puts a disclosure together with the cards or dice that its rounds showed. They come from the rounds' records and
// never from the seed, or the check would compare the seed with itself.
func recordOf(tx *store.Tx, gameName string, disclosure store.Disclosure) (fair.Record, error) {
	record := fair.Record{
		Commitment: fair.CommitmentOf(disclosure.Text), Disclosure: disclosure.Text, PlayerSeed: disclosure.PlayerSeed,
		Rounds: []fair.ShownRound{},
	}
	g, known := games.Named(gameName)
	if !known {
		return record, fmt.Errorf("this Sabot has no game %q", gameName)
	}
	rounds, err := roundsOf(tx, disclosure)
	if err != nil {
		return record, err
	}
	for _, round := range rounds {
		shown, err := g.Proof.Shown(round.Record)
		if err != nil {
			return record, err
		}
		if shown == nil {
			continue
		}
		text, err := json.Marshal(shown)
		if err != nil {
			return record, err
		}
		record.Rounds = append(record.Rounds, fair.ShownRound{Round: round.ID.String(), Void: round.Void, Shown: text})
	}
	return record, nil
}
