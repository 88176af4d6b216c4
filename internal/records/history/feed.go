package history

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// rowsSearched bounds the rows that one page of a feed looks through, which are those of all operators.
const rowsSearched = 100_000

// Feeds reads one operator's feeds, which run from the oldest line to the newest. A line appears in a feed only after all lines
// with lower numbers, so a reader who keeps the cursor misses none and repeats none.
type Feeds struct {
	Operator string
	// Base is the code of the base currency, and Era is [store.Installation.Era].
	Base, Era string
}

// FeedPage asks for a page of a feed. The filters select lines, and a filter that is empty selects all.
type FeedPage struct {
	Cursor Cursor `query:"cursor" doc:"The \"next\" of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`

	Player   string    `query:"player" pattern:"^[A-Za-z0-9._@:+-]{1,64}$" doc:"Your own id for a player."`
	Currency string    `query:"currency" pattern:"^[A-Z]{3}$"`
	From     time.Time `query:"from" doc:"The earliest time of a line, such as 2026-12-01T00:00:00Z."`
	Until    time.Time `query:"until" doc:"The first time that is too late."`
}

var errStaleCursor = refusal.Conflict("unknown_cursor", "The list has no such cursor. After a restore, read it again from the start.")

// ownLines is the SQL that selects the rows of a [feed], with the arguments that [feed.read] gives it. A query must join the table
// players, and passes the SQL for a row's position and time. Its further arguments start at ?9, and ?8 is its limit.
func ownLines(position, at string) string {
	return position + ` > ?1 AND ` + position + ` <= ?2 AND players.operator_id = ?3
		AND (CAST(?4 AS TEXT) = '' OR players.external_id = ?4) AND CAST(?5 AS TEXT) IN ('*', players.currency)
		AND ` + at + ` >= ?6 AND ` + at + ` < ?7`
}

// feed is a list that an operator follows with a cursor.
type feed[Row any] struct {
	Feeds
	// lastPosition is the SQL for the position of the newest row of any operator. The feed never goes beyond lastFinal.
	lastPosition string
	lastFinal    int64
	// query selects its rows with [ownLines], in the order of their positions.
	query       string
	furtherArgs []any
	columns     func(*Row) []any
	positionOf  func(Row) int64
}

// read returns a page. It refuses a cursor from before a restore, or beyond the feed's end, because its reader would miss lines.
func (f feed[Row]) read(tx *store.Tx, page FeedPage) ([]Row, wire.Progress, error) {
	var end int64
	if err := tx.One(f.lastPosition, nil, &end); err != nil {
		return nil, wire.Progress{}, err
	}
	start := page.Cursor.position
	if start > 0 && page.Cursor.era != f.Era || start > end {
		return nil, wire.Progress{}, errStaleCursor
	}
	end = max(min(end, f.lastFinal), start)
	searched := min(end, max(start, 0)+rowsSearched)
	rows, err := store.List(tx, f.query, slices.Concat([]any{start, searched}, f.filterArgs(page), f.furtherArgs), f.columns)
	if len(rows) > page.Limit {
		rows = rows[:page.Limit]
		searched = f.positionOf(rows[len(rows)-1])
	}
	next := Cursor{position: searched, era: f.Era}
	return rows, wire.Progress{More: searched < end, Next: next.String()}, err
}

// filterArgs returns the arguments ?3 to ?8 of [ownLines].
func (f Feeds) filterArgs(page FeedPage) []any {
	currency := cmp.Or(page.Currency, "*")
	if currency == f.Base {
		currency = ""
	}
	until := int64(math.MaxInt64)
	if !page.Until.IsZero() {
		until = page.Until.UnixMilli()
	}
	return []any{f.Operator, page.Player, currency, page.From.UnixMilli(), until, page.Limit + 1}
}

// OwnerOf returns a player as the entries of the feeds name them.
func (f Feeds) OwnerOf(player store.Player) wire.Owner {
	return wire.Owner{Player: player.ExternalID, PlayerID: int64(player.ID), Currency: player.Currency.CodeOr(f.Base)}
}
