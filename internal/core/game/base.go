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

// Configure is the move with which the table hands [Setup.Config] to a state that it has just loaded. If the config has
// changed, it becomes an event. So the journal holds the settings, and can be replayed without the settings file.
type Configure struct{ Config any }

// Configured is the event of new settings.
type Configured[C any] struct {
	Aside

	Config       C   `json:"config"`
	RulesVersion int `json:"rules_version"`
}

// rules returns the version. Format 1 did not store it here, and had only one.
func (e Configured[C]) rules() int { return max(e.RulesVersion, 1) }

func (e Configured[C]) applyTo(base *Base[C]) {
	base.Config = e.Config
	base.RulesVersion = e.rules()
}

// Restore is the move with which the table tells a state how many backups its database descends from. If that number has
// changed, the original database may have dealt on since the backup, and players may have seen what comes next. So the round
// in play is voided, and then every seed is replaced. The table sends Restore before [Configure], until no event comes of it.
type Restore struct{ Restores int }

// RestoreReason is the reason of a void by [Restore].
const RestoreReason = "The server was restored from a backup."

// Restored is the event that ends a restore.
type Restored struct {
	Aside

	Restores int `json:"restores"`
}

func (e Restored) restores() int { return e.Restores }

// Seeded is a state that commits to seeds in advance, and must therefore draw new ones when its settings change and after a
// restore. Each method returns an event of the game's own, which embeds the given one and adds the seeds. The game lists these
// events as "configured" and "restored".
type Seeded[S, C any] interface {
	Configure(Configured[C], Env) (EventOf[S], error)
	Restore(Restored, Env) (EventOf[S], error)
}

// Reconfigurer is a [Seeded] state that can have work for its Configure method although its settings have not changed.
type Reconfigurer interface{ WantsConfigure(Env) bool }
