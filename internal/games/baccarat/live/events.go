package live

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

type (
	configured struct {
		Config   config      `json:"config"`
		NextShoe *sealedShoe `json:"next_shoe"`
	}
	restored struct {
		Restores int         `json:"restores"`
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
		ClosesAt time.Time      `json:"closes_at"`
		Closes   []baccarat.Bet `json:"closes,omitempty"`
	}
	staked struct {
		Command string         `json:"command"`
		Bets    common.Stakes  `json:"bets"`
		LeftOut []baccarat.Bet `json:"left_out,omitempty"`
	}
	undone  struct{}
	cleared struct{}
	closed  struct{}
	dealt   struct {
		Card  card.Card `json:"card"`
		Place int       `json:"place"`
	}
	revealed  struct{}
	tookBack  game.Why
	discarded struct {
		Card   card.Card `json:"card"`
		Reason string    `json:"reason,omitempty"`
	}
	carriedDiscarded game.Why
	confirmed        struct{}
	voided           struct {
		Reason string `json:"reason"`
	}
	sideBetsSet struct {
		Suspended bool   `json:"suspended"`
		Reason    string `json:"reason,omitempty"`
	}
)

var eventTypes = []game.EventType{
	{Name: "configured", Zero: configured{}},
	{Name: "restored", Zero: restored{}},
	{Name: "shoe-started", Zero: shoeStarted{}},
	{Name: "burnt", Zero: burnt{}},
	{Name: "cut-card-out", Zero: cutCardOut{}},
	{Name: "opened", Zero: opened{}},
	{Name: "staked", Zero: staked{}},
	{Name: "undone", Zero: undone{}},
	{Name: "cleared", Zero: cleared{}},
	{Name: "closed", Zero: closed{}},
	{Name: "dealt", Zero: dealt{}},
	{Name: "revealed", Zero: revealed{}},
	{Name: "took-back", Zero: tookBack{}},
	{Name: "discarded", Zero: discarded{}},
	{Name: "carried-discarded", Zero: carriedDiscarded{}},
	{Name: "confirmed", Zero: confirmed{}},
	{Name: "voided", Zero: voided{}},
	{Name: "corrected", Zero: corrected{}},
	game.FloorEventType,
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
	case restored:
		if s.Restores, s.NextShoe = event.Restores, event.NextShoe; s.Shoe != nil {
			s.Shoe.Finished = true
		}
	case sideBetsSet:
		s.SideBetsSuspended = event.Suspended
	case corrected:
		s.applyCorrection(event, step.At)
	case game.FloorEvent:
		s.Floor.Apply(step.By, event)
		s.Since = step.At
	default:
		s.applyForDealer(step)
	}
}

func (s *state) applyForDealer(step game.Step) {
	s.Since, s.JustSqueezed = step.At, false
	s.Floor.Note(step.By)
	switch event := step.Event.(type) {
	case shoeStarted:
		s.startShoe(event.NextShoe)
	case burnt:
		s.Shoe.show(event.Shown)
		s.Shoe.Burnt, s.Phase = common.BurntBy(event.Shown), ready
	case cutCardOut:
		s.Shoe.CutCardOut = true
	case opened:
		s.Shoe.Rounds, s.Shoe.ClosedBets = s.Shoe.Rounds+1, slices.Concat(s.Shoe.ClosedBets, event.Closes)
		s.Round = round{
			Number: s.Round.Number + 1, InShoe: s.Shoe.Rounds, Rules: s.Config.Rules, SideBetsSuspended: s.SideBetsSuspended,
			OpenedAt: step.At, ClosesAt: event.ClosesAt, ClosedBets: s.Shoe.ClosedBets,
		}
		s.Phase = betting
	case closed:
		s.Round.ClosedAt = step.At
		s.Phase = dealing
	case dealt:
		s.lay(event, step.At)
	case revealed:
		s.reveal()
	case tookBack:
		s.takeBack(step.At)
	case discarded:
		s.Shoe.show(event.Card)
		s.Discards = append(s.Discards, DrawnCard{Card: event.Card, At: step.At})
	case carriedDiscarded:
		s.discardCarried()
	case confirmed:
		s.Shoe.Roads = append(s.Shoe.Roads, roadMark{s.Round.Number, common.MarkOf(s.Round.coup())})
		s.Round.Winners = s.Round.countWinners()
		s.endRound(paid)
	case voided:
		s.Round.VoidReason = event.Reason
		s.endRound(void)
	}
}

func (s *state) startShoe(next *sealedShoe) {
	number := 1
	if old := s.Shoe; old != nil {
		number = old.Number + 1
		s.PastShoes = append([]pastShoe{{old.Number, old.Roads, old.Sealed}}, s.PastShoes[:min(len(s.PastShoes), pastShoesShown-1)]...)
	}
	s.Shoe, s.NextShoe = newShoe(number, s.Config.Plan, s.NextShoe), next
	s.Round, s.Discards = round{Number: s.Round.Number}, nil
	s.Phase = ready
	if s.Shoe.Plan.Burn {
		s.Phase = shuffling
	}
}

// endRound carries the cards that a paid round did not need, unless players have seen them. A void after the close takes
// them out with all the others.
func (s *state) endRound(as phase) {
	if s.Phase == dealing {
		s.Shoe.Carried = nil
	}
	s.Discards = nil
	for _, place := range allSix {
		switch c := s.Round.Laid.at(place); {
		case c.Shown:
			s.Shoe.Shown = append(s.Shoe.Shown, c.Card)
		case c.Card == 0 || as != paid:
		case slices.Contains(s.Round.Exposed, place):
			s.Shoe.Shown, s.Discards = append(s.Shoe.Shown, c.Card), append(s.Discards, c.DrawnCard)
		default:
			s.Shoe.Carried = append(s.Shoe.Carried, c.Card)
		}
	}
	s.Floor.EndRound()
	s.Phase, s.Shoe.Finished = as, s.Shoe.CutCardOut
}
