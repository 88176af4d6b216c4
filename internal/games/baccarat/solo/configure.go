package solo

import (
	"cmp"
	"fmt"
	"io"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

func (s *state) configure(move game.Configure, env game.Env) (game.Event, error) {
	wanted, ok := move.Config.(Rules)
	if !ok {
		return nil, fmt.Errorf("%T does not configure %s", move.Config, name)
	}
	event, pools := configured{Config: wanted}, jackpot.Read(env.Balance)
	// Another table with other settings may have left a pool below this one's start.
	funds := s.place.Player == 0 && pools.AreBelow(wanted.Terms.Jackpot)
	switch {
	case funds:
		event.Pools = &pools
	case reflect.DeepEqual(wanted, s.Config):
		return game.Unchanged()
	case s.place.Player != 0 && wanted.plan() != s.Shoe.Plan:
		seeds, err := twoSeeds(env.Random)
		event.Seeds = seeds
		return event, err
	}
	return event, nil
}

// restore changes both shoes as a new plan does. A bonus stays, since its level is all that it has to give away.
func (s *state) restore(move game.Restore, env game.Env) (_ game.Event, err error) {
	if move.Restores == s.Restores {
		return game.Unchanged()
	}
	event := restored{Restores: move.Restores}
	if s.Shoe.Number > 0 {
		event.Seeds, err = twoSeeds(env.Random)
	}
	return event, err
}

func twoSeeds(random io.Reader) (*[2]fair.Seed, error) {
	first, firstErr := fair.NewSeed(random)
	next, nextErr := fair.NewSeed(random)
	return &[2]fair.Seed{first, next}, cmp.Or(firstErr, nextErr)
}
