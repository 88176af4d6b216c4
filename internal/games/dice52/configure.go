package dice52

import (
	"fmt"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/game"
)

func (s *state) configure(move game.Configure, env game.Env) (_ game.Event, err error) {
	wanted, ok := move.Config.(config)
	if !ok {
		return nil, fmt.Errorf("%T does not configure Dice52", move.Config)
	}
	if reflect.DeepEqual(wanted, s.Config) {
		return game.Unchanged()
	}
	event := configured{Config: wanted, NextSeed: s.NextSeed}
	if wanted.Automatic && s.NextSeed == nil {
		event.NextSeed, err = newSeed(env.Random)
	}
	return event, err
}

// restore voids the series, and then gives up the seed that was promised, and that of a window which nobody entered.
func (s *state) restore(move game.Restore, env game.Env) (_ game.Event, err error) {
	switch {
	case move.Restores == s.Restores:
		return game.Unchanged()
	case s.voids() == nil:
		return voided{Reason: game.RestoreReason}, nil
	}
	event := restored{Restores: move.Restores}
	if s.NextSeed != nil {
		event.NextSeed, err = newSeed(env.Random)
	}
	return event, err
}
