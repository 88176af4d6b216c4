package game

import "time"

// Base is the part of a state that every game has. The game reads it, and this package keeps it up to date.
type Base[C any] struct {
	// Place is where the state is played.
	Place Place `json:"-"`
	// Config and RulesVersion are those of the latest settings. A round in play keeps the ones that it began with, so a game
	// copies what it needs when it opens a round.
	Config       C   `json:"config,omitzero"`
	RulesVersion int `json:"rules_version"`
	// Restores is the number of backups that the database descends from.
	Restores int    `json:"restores,omitempty"`
	Floor    Floor  `json:"floor,omitzero"`
	Debits   Debits `json:"debits,omitzero"`
	// ActedAt is when the dealer last acted, whether that is a person or the table itself.
	ActedAt time.Time `json:"acted_at,omitzero"`
}

func (b *Base[C]) base() *Base[C] { return b } //nolint:unused // It is called through [StateOf], which the linter misses.

// Due is the default for a game without a countdown.
func (*Base[C]) Due() Due { return Due{} }

// LobbySummary is the default for a game that shows nothing of its own in the lobby.
func (*Base[C]) LobbySummary() any { return nil }
