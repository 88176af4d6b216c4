package live

import (
	"cmp"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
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
