package game

import (
	"fmt"
	"reflect"
)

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

func (m *machine[S, C]) configure(move Configure, env Env) (Event, error) {
	config, fits := move.Config.(C)
	if !fits {
		return nil, fmt.Errorf("%T does not configure %s", move.Config, m.rules.Name)
	}
	base := m.Game.base()
	changed := base.RulesVersion != m.rules.RulesVersion || !reflect.DeepEqual(config, base.Config)
	if game, canAsk := any(m.Game).(Reconfigurer); !changed && (!canAsk || !game.WantsConfigure(env)) {
		return unchanged()
	}
	event := Configured[C]{Config: config, RulesVersion: m.rules.RulesVersion}
	if game, hasSeeds := any(m.Game).(Seeded[S, C]); hasSeeds {
		return game.Configure(event, env)
	}
	return event, nil
}

func (m *machine[S, C]) restore(move Restore, env Env) (Event, error) {
	if move.Restores == m.Game.base().Restores {
		return unchanged()
	}
	if void, mustVoid := m.voidBeforeRestore(move); mustVoid {
		return void.Decide(m.Game, env)
	}
	event := Restored{Restores: move.Restores}
	if game, hasSeeds := any(m.Game).(Seeded[S, C]); hasSeeds {
		return game.Restore(event, env)
	}
	return event, nil
}

// voidBeforeRestore returns the game's void, if the move is a restore that finds something in play.
func (m *machine[S, C]) voidBeforeRestore(move Move) (MoveOf[S], bool) {
	restore, isRestore := move.(Restore)
	if !isRestore || restore.Restores == m.Game.base().Restores || m.rules.Void == nil {
		return nil, false
	}
	status := m.Game.Status()
	return m.rules.Void(RestoreReason), status.InPlay || status.Busy
}
