package live

import (
	"strings"
	"time"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

// mostTakenBack is how many cards can be taken back in one round. Each adds to the round's record, which must stay bounded.
const mostTakenBack = 100

type (
	takeBackMove struct{ game.Why }
	tookBack     struct {
		Reason string `json:"reason,omitempty"`
	}
)

func (m takeBackMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return tookBack{Reason: reason}, err
}

// canTakeBack reports whether there is a card to take back: a round's last card until the round is confirmed, or the burn card
// until anything follows it.
func (s *state) canTakeBack() bool {
	if s.Phase == ready {
		return s.Shoe.Plan.Burn && len(s.Shoe.Out) == 1 && !s.Shoe.Finished
	}
	return s.Phase == dealing && len(s.Round.Laid) > 0
}

func (e tookBack) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	switch {
	case !s.canTakeBack():
		return game.ErrNothingToTakeBack
	case len(s.Round.TakenBack) >= mostTakenBack:
		return refusal.Conflict("too_many_actions", "A round can have %d cards taken back. Have it voided.", mostTakenBack)
	}
	reason := e.Reason
	if s.Phase == ready {
		reason = withCard(s.Shoe.Shown[0], reason)
	} else if last := s.Round.Laid.last(); last.Shown {
		reason = withCard(last.Card, reason)
	}
	outcome.Log("take-back", s.Round.Number, reason)
	return nil
}

// withCard puts a card in front of a reason for the log. The card must be one that everyone has seen.
func withCard(c card.Card, reason string) string { return strings.TrimSpace(c.String() + " " + reason) }

func (tookBack) Apply(s *state, step game.Step) {
	if s.Phase == ready {
		s.Round.TakenBack = append(s.Round.TakenBack, TakenBack{Card: s.Shoe.Shown[0], At: step.At})
		s.Shoe.takeBackBurn()
		s.Phase = shuffling
		return
	}
	s.Round.Reading.IsByHand = s.Round.Config.HasReader
	last := s.Round.Laid.last()
	s.pickUp(last, step.At)
	// At a squeeze, Banker's third card was laid because of Player's third, so it goes back with it.
	dependent := *s.Round.Laid.at(bankerThird)
	if s.Shoe.Plan.Procedure == squeeze && last.Place == playerThird && dependent.Card != 0 {
		s.pickUp(dependent, step.At)
	}
}

func (s *state) pickUp(c laidCard, at time.Time) {
	taken := TakenBack{At: at}
	if c.Shown {
		taken.Card = c.Card
		s.Round.Exposed = append(s.Round.Exposed, c.Place)
	}
	if !s.Shoe.carries(c.Place) {
		s.Shoe.Out = without(s.Shoe.Out, c.Card)
	}
	s.Round.Laid = s.Round.Laid.without(c.Place)
	s.Round.TakenBack = append(s.Round.TakenBack, taken)
}
