// Package inplay finds what a player has in games that are not finished. It reads the games' stored states, so it works for tables on
// any node. It gives out only sums of the player's own stakes, and none of the secrets in those states.
package inplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// Of returns the tables at which a player has stakes, or a game that still owes them something, such as a jackpot bonus.
func Of(tx *store.Tx, player ledger.PlayerID) ([]wire.Unfinished, error) {
	// The first condition is that of the index books_at_start, which SQLite uses only if the query repeats it.
	const query = `SELECT name FROM books WHERE (player_id = 0 OR busy = 1) AND busy = 1 AND player_id IN (0, ?) ORDER BY name`
	names, err := store.List(tx, query, []any{player}, func(name *string) []any { return []any{name} })
	if err != nil {
		return nil, err
	}
	marks, err := tx.Bookmarks(names...)
	unfinished := []wire.Unfinished{}
	for i := 0; i < len(names) && err == nil; i++ {
		var state game.State
		mark := marks[names[i]]
		if state, err = stateOf(tx, mark); err == nil && (mark.Player == player || isPlaying(state, player)) {
			unfinished = append(unfinished, wire.Unfinished{Table: mark.Table, Game: mark.Game, Staked: state.Held(player)})
		}
	}
	return unfinished, err
}

func stateOf(tx *store.Tx, mark store.Bookmark) (game.State, error) {
	g, isKnown := games.Named(mark.Game)
	if !isKnown || mark.Damage != nil {
		return nil, errors.Join(fmt.Errorf("the game at table %s cannot be read", mark.Table), mark.Damage)
	}
	state, err := g.Load(mark.Place, mark.Snapshot.State)
	if err != nil {
		state = g.New(mark.Place)
		mark.Snapshot.Entry = 0
	}
	return state, tx.Replay(mark.Book, mark.Snapshot.Entry, func(entry store.Entry) error { return entry.ApplyTo(state, g) })
}

// isPlaying counts a seat too, because a series can still pay a player who has had their stake back.
func isPlaying(state game.State, player ledger.PlayerID) bool {
	return state.Held(player) > 0 || slices.Contains(state.Seated(), player)
}
