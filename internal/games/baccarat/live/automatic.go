package live

import (
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Due closes betting at every table, and at an automatic one makes all the moves that a person would.
func (s *state) Due() game.Due {
	if s.Phase == betting {
		return game.Due{Move: closeMove{}, Since: s.Round.OpenedAt, Wait: s.Round.ClosesAt.Sub(s.Round.OpenedAt)}
	}
	if !s.automatic() {
		return s.Floor.Due(s.inPlay(), s.Since, s.Config.Pace.Away.Duration)
	}
	if s.Floor.Paused && !s.inPlay() {
		return game.Due{}
	}
	move, pause := s.automaticMove()
	// Nobody is watching a table that has never dealt, and its first visitor should not have to wait.
	if s.Round.Number == 0 {
		pause = 0
	}
	return game.Due{Move: move, Since: s.Since, Wait: pause}
}

func (s *state) automaticMove() (game.Move, time.Duration) {
	pace := s.Config.Pace
	switch {
	case s.Phase == dealing:
		move, pause := s.dealingMove(pace.Card.Duration)
		if s.JustSqueezed {
			pause += pace.Squeeze.Duration
		}
		return move, pause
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
		return confirmMove{}, perCard
	case next.Command == "reveal":
		return revealMove{}, perCard
	case next.Carried:
		return moveOf(s.Shoe.Carried[next.Place-1]), perCard
	case !s.Shoe.CutCardOut && s.Shoe.left() <= s.Shoe.Plan.Cut:
		return cutCardMove{}, perCard
	}
	return moveOf(s.Shoe.top()), perCard
}

func moveOf(c card.Card) cardMove { return cardMove{NamedCard: NamedCard{Card: c}} }
