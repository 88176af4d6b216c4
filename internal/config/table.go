package config

import (
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// Table is one table of the lobby.
type Table struct {
	ID          string
	Name        string
	Game        *game.Game
	Setup       game.Setup
	MaxExposure money.Amount
	AcceptTime  time.Duration
	// Outside maps a camera's name to its WHEP address on an external video server. Other cameras use the built-in relay.
	Outside map[string]string
	// RequireVideo makes the table refuse bets while the main camera shows nothing.
	RequireVideo bool
	Hidden       bool
	// Exclusive limits the table to the operators who have been given it.
	Exclusive bool
	// Keys is the table as it was written, without defaults.
	Keys Keys
	// ClosedAt is when the table was told to close, or zero while it is open. The settings file cannot set it.
	ClosedAt time.Time
}

// IsClosed reports whether the table has been told to close. It may still be finishing what is in play.
func (t Table) IsClosed() bool { return !t.ClosedAt.IsZero() }

// JackpotTerms returns the jackpot's terms as the settings file sets them.
func (c *Config) JackpotTerms() jackpot.Terms {
	terms, _ := c.Jackpot.Terms() // They were checked when the file was read.
	return terms
}

// TableOf validates a table that does not come from the settings file, such as one from the back office. It applies the same rules as
// to a table in c's own file, with pools as the jackpot's terms. An error names the faulty key, but no line.
func (c *Config) TableOf(keys Keys, pools jackpot.Terms) (Table, error) {
	table, err := c.readTable(keys, pools)
	if located, hasLine := errors.AsType[lineError](err); hasLine {
		return Table{}, located.cause
	}
	return table, err
}

func (c *Config) readTable(keys Keys, pools jackpot.Terms) (Table, error) {
	text, err := TablesText(keys)
	if err != nil {
		return Table{}, err
	}
	_, sections, err := split(text)
	if err != nil {
		return Table{}, err
	}
	draft := Draft{part: sections[0], house: c}
	if err := draft.read(nil, pools); err != nil {
		return Table{}, err
	}
	return draft.setUp()
}
