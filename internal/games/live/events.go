package live

import (
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games/punto"
)

type (
	configured struct {
		Config   config      `json:"config"`
		NextShoe *sealedShoe `json:"next_shoe"`
	}
	// shoeStarted brings in the shoe that was sealed, if the table is automatic, and seals the one after it.
	shoeStarted struct {
		NextShoe *sealedShoe `json:"next_shoe"`
	}
	burnt struct {
		Shown card.Card `json:"shown"`
	}
	cutCardOut struct{}
	opened     struct {
		ClosesAt time.Time `json:"closes_at"`
	}
	staked struct {
		Command string         `json:"command"`
		Bets    punto.Stakes   `json:"bets"`
		LeftOut []baccarat.Bet `json:"left_out,omitempty"`
	}
	undone  struct{}
	cleared struct{}
	closed  struct{}
	dealt   struct {
		Card card.Card `json:"card"`
	}
	discarded struct {
		Card card.Card `json:"card"`
	}
	confirmed struct{}
	voided    struct {
		Reason string `json:"reason"`
	}
	handedOver  struct{}
	sideBetsSet struct {
		Suspended bool `json:"suspended"`
	}
)

var eventTypes = []game.EventType{
	{Name: "configured", Zero: configured{}},
	{Name: "shoe-started", Zero: shoeStarted{}},
	{Name: "burnt", Zero: burnt{}},
	{Name: "cut-card-out", Zero: cutCardOut{}},
	{Name: "opened", Zero: opened{}},
	{Name: "staked", Zero: staked{}},
	{Name: "undone", Zero: undone{}},
	{Name: "cleared", Zero: cleared{}},
	{Name: "closed", Zero: closed{}},
	{Name: "dealt", Zero: dealt{}},
	{Name: "discarded", Zero: discarded{}},
	{Name: "confirmed", Zero: confirmed{}},
	{Name: "voided", Zero: voided{}},
	{Name: "handed-over", Zero: handedOver{}},
	{Name: "side-bets-set", Zero: sideBetsSet{}},
}

func (s *state) Apply(step game.Step) {
	if player, ok := step.By.Player(); ok {
		s.Round.apply(player, step)
		return
	}
	switch event := step.Event.(type) {
	case configured:
		s.Config, s.NextShoe = event.Config, event.NextShoe
	case sideBetsSet:
		s.SideBetsSuspended = event.Suspended
	default:
		s.applyForDealer(step)
	}
}

func (s *state) applyForDealer(step game.Step) {
	s.Since = step.At
	s.Dealer.Note(step.By)
	switch event := step.Event.(type) {
	case shoeStarted:
		s.startShoe(event.NextShoe)
	case burnt:
		s.Shoe.burn(event.Shown)
		s.Phase = ready
	case cutCardOut:
		s.Shoe.CutCardOut = true
	case opened:
		s.Shoe.Rounds++
		s.Round = round{
			Number: s.Round.Number + 1, InShoe: s.Shoe.Rounds, Rules: s.Config.Rules, SideBetsSuspended: s.SideBetsSuspended,
			OpenedAt: step.At, ClosesAt: event.ClosesAt,
		}
		s.Phase = betting
	case closed:
		s.Round.ClosedAt = step.At
		s.Phase = dealing
	case dealt:
		s.Shoe.Shown = append(s.Shoe.Shown, event.Card)
		s.Round.Cards = append(s.Round.Cards, DrawnCard{Card: event.Card, At: step.At})
	case discarded:
		s.Shoe.Shown = append(s.Shoe.Shown, event.Card)
		s.Discards = append(s.Discards, DrawnCard{Card: event.Card, At: step.At})
	case confirmed:
		s.Shoe.Roads = append(s.Shoe.Roads, punto.MarkOf(s.Round.coup()))
		s.Round.Winners = s.Round.countWinners()
		s.endRound(paid)
	case voided:
		s.Round.VoidReason = event.Reason
		s.endRound(void)
	case handedOver:
		s.Dealer = game.Dealer{}
	}
}

func (s *state) startShoe(next *sealedShoe) {
	number := 1
	if old := s.Shoe; old != nil {
		number = old.Number + 1
		s.PastShoes = append([]PastShoe{old.past()}, s.PastShoes[:min(len(s.PastShoes), pastShoesShown-1)]...)
	}
	s.Shoe, s.NextShoe = newShoe(number, s.Config.Plan, s.NextShoe), next
	s.Round, s.Discards = round{Number: s.Round.Number}, nil
	s.Phase = ready
	if s.Shoe.Plan.Burn {
		s.Phase = shuffling
	}
}

func (s *state) endRound(as phase) {
	s.Phase, s.Discards = as, nil
	s.Shoe.Finished = s.Shoe.CutCardOut
}
