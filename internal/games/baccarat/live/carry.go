package live

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
)

func (s *state) discardsCarried() error {
	if s.Shoe == nil || len(s.Shoe.Carried) == 0 || s.Phase == dealing && len(s.Round.Laid.shown()) > 0 {
		return refusal.Conflict("nothing_carried", "No card that is carried over from the last round is still to be dealt.")
	}
	return nil
}

// discardCarried also frees the places at which they were scanned again.
func (s *state) discardCarried() {
	for place := 1; s.Phase == dealing && s.Shoe.carries(place); place++ {
		s.Round.Laid = s.Round.Laid.without(place)
	}
	s.Shoe.Carried = nil
}

// spoilsTheCarry is true of a correction that gives a hand a card which is to open the next deal, so that players would bet
// knowing it. Once the next round is closed, its deal goes on as it is.
func (s *state) spoilsTheCarry(event corrected) bool {
	played := s.Shoe.Roads
	leftTheCarry := len(s.Shoe.Carried) > 0 && len(played) > 0 && played[len(played)-1].Round == event.Round
	return leftTheCarry && s.Phase != dealing && len(event.thirdCardsAdded()) > 0
}

// scannedAlready returns those of a correction's new third cards that the shoe has counted out face down.
func (s *state) scannedAlready(event corrected) []card.Card {
	added, faceDown := event.thirdCardsAdded(), without(s.Shoe.Out, s.shownCards()...)
	return without(added, without(added, faceDown...)...)
}

func (e corrected) thirdCardsAdded() (added []card.Card) {
	before := e.Before.coup()
	for _, hands := range [][2]baccarat.Hand{{before.Player, e.Coup.Player}, {before.Banker, e.Coup.Banker}} {
		if len(hands[1]) > len(hands[0]) {
			added = append(added, hands[1][len(hands[0])])
		}
	}
	return added
}
