package live

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
)

func (s *state) decideForDealer(move game.Move, env game.Env) (game.Event, error) {
	switch move := move.(type) {
	case newShoeMove:
		if err := s.betweenRounds(); err != nil {
			return nil, err
		}
		next, err := seal(s.Config.Plan, env.Random)
		return shoeStarted{NextShoe: next}, err
	case cutCardMove:
		return cutCardOut{}, s.takesCutCard()
	case openMove:
		return opened{ClosesAt: env.Now.Add(s.Config.Pace.Betting.Duration), Closes: s.betsToClose()}, s.opens()
	case closeMove:
		return closed{}, s.closes()
	case cardMove:
		return s.enter(move)
	case revealMove:
		return revealed{}, s.reveals()
	case takeBackMove:
		reason, err := move.Admit()
		return tookBack{Reason: reason}, cmp.Or(err, s.takesBack())
	case discardMove:
		c, cardErr := s.read(move.NamedCard)
		reason, err := move.Admit()
		return discarded{Card: c, Reason: reason}, cmp.Or(cardErr, err, s.discards(c))
	case discardCarriedMove:
		reason, err := move.Admit()
		return carriedDiscarded{Reason: reason}, cmp.Or(err, s.discardsCarried())
	case confirmMove:
		return confirmed{}, s.confirms()
	}
	return nil, fmt.Errorf("%T is no dealer's move", move)
}

func (s *state) betweenRounds() error {
	if s.inPlay() {
		return game.ErrRoundInPlay
	}
	return nil
}

// hasShoe refuses unless there is a shoe that a round is using or can use.
func (s *state) hasShoe() error {
	switch {
	case s.inPlay():
		return nil
	case s.needsShoe():
		return refusal.Conflict("no_shoe", "The table needs a new shoe.")
	case s.Phase == shuffling:
		return refusal.Conflict("burn_first", "Show the burn card first.")
	}
	return nil
}

func (s *state) takesCutCard() error {
	if err := s.hasShoe(); err != nil {
		return err
	}
	if s.Shoe.CutCardOut {
		return refusal.Conflict("cut_card_out", "The cut card is already out.")
	}
	return nil
}

func (s *state) opens() error {
	if err := s.betweenRounds(); err != nil {
		return err
	}
	return cmp.Or(s.Floor.Opens(), s.hasShoe())
}

func (s *state) closes() error {
	if s.Phase != betting {
		return game.ErrBettingClosed
	}
	return nil
}

func (s *state) isDealing() error {
	switch s.Phase {
	case dealing:
		return nil
	case betting:
		return game.ErrBettingOpen
	}
	return game.ErrNoRound
}

func (s *state) confirms() error {
	if err := s.isDealing(); err != nil {
		return err
	}
	if next := s.nextStep(); next.Command != "confirm" {
		return refusal.Conflict("coup_unfinished", "The coup is not finished: the next card to be shown is %s's.", sideOf(s.nextToShow()))
	}
	return nil
}

func (s *state) void(move voidMove, env game.Env) (game.Event, error) {
	if move.Of != "" {
		return s.correct(nil, move.Reason, env)
	}
	reason, err := game.Reason(move.Reason)
	if err != nil {
		return nil, err
	}
	if !s.inPlay() {
		return nil, game.ErrNoRound
	}
	return voided{Reason: reason}, nil
}

// configure seals a new next shoe only if the one that was promised no longer fits the settings.
func (s *state) configure(move game.Configure, env game.Env) (game.Event, error) {
	wanted, ok := move.Config.(config)
	switch {
	case !ok:
		return nil, fmt.Errorf("%T does not configure baccarat", move.Config)
	case reflect.DeepEqual(wanted, s.Config):
		return nil, nil //nolint:nilnil // The contract's way of saying that nothing changes.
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
		return nil, nil //nolint:nilnil // The contract's way of saying that nothing changes.
	case s.inPlay():
		return voided{Reason: game.RestoreReason}, nil
	}
	next, err := seal(s.Config.Plan, env.Random)
	return restored{Restores: move.Restores, NextShoe: next}, err
}
