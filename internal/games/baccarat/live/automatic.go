package live

import (
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Due closes betting at every table. At an automatic table it also makes all the moves that a dealer would.
func (s *state) Due() game.Due {
	if s.Phase == game.Betting {
		return s.Round.Due(closed{})
	}
	move, wait := s.automaticMove()
	// Nobody is watching a table that has never dealt, and its first visitor should not have to wait.
	if s.Round.Number == 0 {
		wait = 0
	}
	return game.Due{Move: move, Since: s.ActedAt, Wait: wait}
}

func (s *state) automaticMove() (game.Move, time.Duration) {
	pace := s.Config.Pace
	switch {
	case s.Phase == dealing:
		move, wait := s.dealingMove(pace.Card.Duration)
		if s.Round.JustSqueezed {
			wait += pace.Squeeze.Duration
		}
		return move, wait
	case s.needsShoe():
		return newShoeMove{}, pace.Result.Duration
	case s.Phase == shuffling:
		return moveOf(s.Shoe.top()), pace.Shuffle.Duration
	}
	return openMove{}, pace.Result.Duration
}

func (s *state) dealingMove(perCard time.Duration) (game.Move, time.Duration) {
	next, faceDown := s.nextStep(), s.Shoe.Plan.faceDown()
	// Players need a moment to read the totals before a third card.
	if next.Place >= playerThird && (!faceDown || next.Command == "reveal") {
		perCard *= 2
	} else if faceDown && next.Command == "card" {
		perCard /= 2
	}
	switch {
	case next.Command == "confirm":
		return confirmed{}, perCard
	case next.Command == "reveal":
		return revealed{}, perCard
	case next.Carried:
		return moveOf(s.Shoe.Carried[next.Place-1]), perCard
	case !s.Shoe.CutCardOut && s.Shoe.left() <= s.Shoe.Plan.Cut:
		return cutCardOut{}, perCard
	}
	return moveOf(s.Shoe.top()), perCard
}

func moveOf(c card.Card) cardMove { return cardMove{NamedCard: NamedCard{Card: c}} }
