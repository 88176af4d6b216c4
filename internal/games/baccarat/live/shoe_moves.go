package live

import (
	"cmp"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// needsShoe reports whether the next round must wait for a new shoe.
func (s *state) needsShoe() bool {
	return s.Shoe == nil || s.Shoe.Finished || s.Shoe.Plan != s.Config.Plan || s.Shoe.left() < common.LongestCoup
}

// requireShoe refuses a move unless there is a shoe that a round is using or can use.
func (s *state) requireShoe() error {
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

type (
	newShoeMove struct{}
	// shoeStarted brings in a new shoe. At an automatic table that is the one that was sealed, and the event seals the next.
	shoeStarted struct {
		NextShoe *sealedShoe `json:"next_shoe"`
	}
)

func (newShoeMove) Decide(s *state, env game.Env) (event, error) {
	next, err := seal(s.Config.Plan, env.Random)
	return shoeStarted{NextShoe: next}, err
}

func (shoeStarted) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Players = s.Bettors()
	if s.Shoe != nil {
		first := s.Round.Number - int64(s.Shoe.Rounds) + 1
		outcome.Disclosure = game.Disclosure{Text: s.Shoe.Sealed.disclosure(), FirstRound: first, LastRound: s.Round.Number}
	}
	return game.Require(!s.inPlay(), game.ErrRoundInPlay)
}

func (e shoeStarted) Apply(s *state, _ game.Step) {
	number := 1
	if old := s.Shoe; old != nil {
		number = old.Number + 1
		kept := s.PastShoes[:min(len(s.PastShoes), pastShoesShown-1)]
		s.PastShoes = append([]pastShoe{{old.Number, old.Roads, old.Sealed}}, kept...)
	}
	s.Shoe = newShoe(number, s.Config.Plan, s.NextShoe)
	s.NextShoe = e.NextShoe
	s.Round = round{Number: s.Round.Number}
	s.Discards = nil
	s.Reset()
	s.Phase = ready
	if s.Shoe.Plan.Burn {
		s.Phase = shuffling
	}
}

// WindUp ends an automatic shoe that has been dealt from. That discloses its seed, so players can check its rounds.
func (s *state) WindUp() game.MoveOf[*state] {
	if s.Shoe == nil || s.Shoe.Sealed == nil || s.Shoe.Rounds == 0 {
		return nil
	}
	return newShoeMove{}
}

// burnt is a shoe's first card, whose rank says how many more are burnt face down.
type burnt struct {
	Shown card.Card `json:"shown"`
}

func (e burnt) Outcome(s *state, _ game.Step, _ *game.Outcome) error {
	return s.Shoe.admitNext(e.Shown, s.Shoe.Out)
}

func (e burnt) Apply(s *state, _ game.Step) {
	s.Shoe.show(e.Shown)
	s.Shoe.Burnt = common.BurntBy(e.Shown)
	s.Phase = ready
}

type cutCardOut struct{}

func (cutCardOut) Outcome(s *state, _ game.Step, _ *game.Outcome) error {
	if err := s.requireShoe(); err != nil {
		return err
	}
	return game.Require(!s.Shoe.CutCardOut, refusal.Conflict("cut_card_out", "The cut card is already out."))
}

func (cutCardOut) Apply(s *state, _ game.Step) {
	s.Shoe.CutCardOut = true
	s.Round.JustSqueezed = false
}

type (
	discardMove struct {
		NamedCard
		game.Why
	}
	discarded struct {
		Card   card.Card `json:"card"`
		Reason string    `json:"reason,omitempty"`
	}
)

func (m discardMove) Decide(s *state, _ game.Env) (event, error) {
	c, cardErr := s.read(m.NamedCard)
	reason, reasonErr := m.Admit()
	return discarded{Card: c, Reason: reason}, cmp.Or(cardErr, reasonErr)
}

// Outcome checks the card against the shown ones only. If it counted hidden cards too, a refusal during betting could give a
// carried card away.
func (e discarded) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if err := s.requireShoe(); err != nil {
		return err
	}
	outcome.Log("discard", s.Round.Number, withCard(e.Card, e.Reason))
	return s.Shoe.admitNext(e.Card, s.shownCards())
}

func (e discarded) Apply(s *state, step game.Step) {
	s.Shoe.show(e.Card)
	s.Discards = append(s.Discards, DrawnCard{Card: e.Card, At: step.At})
}
