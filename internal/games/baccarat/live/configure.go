package live

import (
	"fmt"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/game"
)

// configure seals a new next shoe only if the one that was promised no longer fits the settings.
func (s *state) configure(move game.Configure, env game.Env) (game.Event, error) {
	wanted, ok := move.Config.(config)
	switch {
	case !ok:
		return nil, fmt.Errorf("%T does not configure baccarat", move.Config)
	case reflect.DeepEqual(wanted, s.Config):
		return game.Unchanged()
	case wanted.Plan == s.Config.Plan:
		return configured{Config: wanted, NextShoe: s.NextShoe}, nil
	}
	next, err := seal(wanted.Plan, env.Random)
	return configured{Config: wanted, NextShoe: next}, err
}

// restore voids the round in play, and then ends the shoe and seals another. A person's shoe too has been dealt on from.
func (s *state) restore(move game.Restore, env game.Env) (game.Event, error) {
	switch {
	case move.Restores == s.Restores:
		return game.Unchanged()
	case s.inPlay():
		return voided{Reason: game.RestoreReason}, nil
	}
	next, err := seal(s.Config.Plan, env.Random)
	return restored{Restores: move.Restores, NextShoe: next}, err
}
