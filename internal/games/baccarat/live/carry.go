package live

import (
	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

type (
	discardCarriedMove struct{ game.Why }
	carriedDiscarded   struct {
		Reason string `json:"reason,omitempty"`
	}
)

func (m discardCarriedMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return carriedDiscarded{Reason: reason}, err
}

func (e carriedDiscarded) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if s.Shoe == nil || len(s.Shoe.Carried) == 0 || s.Phase == dealing && len(s.Round.Laid.shown()) > 0 {
		return refusal.Conflict("nothing_carried", "No card that is carried over from the last round is still to be dealt.")
	}
	outcome.Log("discard-carried", s.Round.Number, e.Reason)
	return nil
}

// Apply also frees the places at which the carried cards have been scanned again.
func (carriedDiscarded) Apply(s *state, _ game.Step) {
	for place := 1; s.Phase == dealing && s.Shoe.carries(place); place++ {
		s.Round.Laid = s.Round.Laid.without(place)
	}
	s.Shoe.Carried = nil
}

// spoilsTheCarry reports whether a correction would show a card that is carried over to the next deal. Players would then bet
// knowing it. That no longer matters once the next round's betting has closed.
func (s *state) spoilsTheCarry(event corrected) bool {
	played := s.Shoe.Roads
	leftTheCarry := len(s.Shoe.Carried) > 0 && len(played) > 0 && played[len(played)-1].Round == event.Round
	return leftTheCarry && s.Phase != dealing && len(event.thirdCardsAdded()) > 0
}

// scannedAlready returns the third cards that a correction adds and that had already left the shoe face down.
func (s *state) scannedAlready(event corrected) []card.Card {
	added := event.thirdCardsAdded()
	faceDown := without(s.Shoe.Out, s.shownCards()...)
	neverScanned := without(added, faceDown...)
	return without(added, neverScanned...)
}

func (e corrected) thirdCardsAdded() (added []card.Card) {
	before := e.Before.coup()
	for _, hand := range []struct{ before, after baccarat.Hand }{{before.Player, e.Coup.Player}, {before.Banker, e.Coup.Banker}} {
		if len(hand.after) > len(hand.before) {
			added = append(added, hand.after[len(hand.before)])
		}
	}
	return added
}
