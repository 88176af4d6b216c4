package live

import (
	"time"

	"github.com/sabot-games/sabot/internal/game"
)

// Due closes betting at every table, and at an automatic one makes all the moves that a person would.
func (s *state) Due() (game.Move, time.Time) {
	if s.Phase == betting {
		return closeMove{}, s.Round.ClosesAt
	}
	if !s.automatic() {
		return nil, time.Time{}
	}
	move, pause := s.automaticMove()
	// Nobody is watching a table that has never dealt, and its first visitor should not have to wait.
	if s.Round.Number == 0 {
		pause = 0
	}
	return move, s.Since.Add(pause)
}

func (s *state) automaticMove() (game.Move, time.Duration) {
	pace := s.Config.Pace
	switch {
	case s.Phase == dealing:
		return s.dealingMove(pace.Card.Duration)
	case s.needsShoe():
		return newShoeMove{}, pace.Result.Duration
	case s.Phase == shuffling:
		return cardMove{Card: s.Shoe.top()}, pace.Shuffle.Duration
	}
	return openMove{}, pace.Result.Duration
}

func (s *state) dealingMove(perCard time.Duration) (game.Move, time.Duration) {
	switch {
	case s.Round.coup().Finished():
		return confirmMove{}, perCard
	case !s.Shoe.CutCardOut && s.Shoe.left() <= s.Shoe.Plan.Cut:
		return cutCardMove{}, perCard
	case len(s.Round.Cards) >= 4:
		// Players need a moment to read the totals before a third card.
		return cardMove{Card: s.Shoe.top()}, 2 * perCard
	}
	return cardMove{Card: s.Shoe.top()}, perCard
}
