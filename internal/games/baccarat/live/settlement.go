package live

import (
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

type confirmed struct{}

func (confirmed) Needs(s *state) game.Needs { return game.Needs{Players: s.Bettors()} }

func (confirmed) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if err := s.requireDealing(); err != nil {
		return err
	}
	if s.nextStep().Command != "confirm" {
		return refusal.Conflict("coup_unfinished", "The coup is not finished: the next card to be shown is %s's.", sideOf(s.nextToShow()))
	}
	results := s.SettleAll(outcome, s.Round.settlement(), s.Round.Config.RTPs)
	outcome.Ended = &game.EndedRound{Round: s.Round.Number, Record: s.record(step), Terms: s.Round.Config.Terms, Results: results}
	return nil
}

func (confirmed) Apply(s *state, _ game.Step) {
	s.Shoe.Roads = append(s.Shoe.Roads, roadMark{s.Round.Number, common.MarkOf(s.Round.coup())})
	s.Round.Winners = s.countWinners()
	s.endRound(paid)
}

// countWinners returns the number of players with a winning bet, and all that their winning bets bring back.
func (s *state) countWinners() (winners betting.Crowd) {
	settle, winning := s.Round.settlement(), s.Round.Config.Terms.Winning(s.Round.coup())
	for _, slip := range s.ByPlayer {
		var won money.Amount
		for bet, stake := range slip.Held {
			if slices.Contains(winning, bet) {
				won += slip.Denomination.Floor(settle(bet, stake))
			}
		}
		if won > 0 {
			winners.Players++
			winners.Mixed = winners.Changed(slip.Denomination, 0, won)
		}
	}
	return winners
}

type (
	voidMove struct {
		Reason string `json:"reason" doc:"Up to 200 characters. Players see it."`
		Of     string `json:"of,omitempty" doc:"The id of a round that is already paid. Without it, the round in play."`
	}
	voided struct {
		Reason string `json:"reason"`
	}
)

func (m voidMove) Needs(s *state) game.Needs { return game.Needs{Round: m.Of, Players: s.Bettors()} }

func (m voidMove) Decide(_ *state, env game.Env) (event, error) {
	if m.Of != "" {
		return correctionOf(nil, m.Reason, env)
	}
	reason, err := game.Reason(m.Reason)
	return voided{Reason: reason}, err
}

func (e voided) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if !s.inPlay() {
		return game.ErrNoRound
	}
	record := s.record(step)
	record.setVoid(e.Reason)
	if s.Phase == dealing {
		record.FaceDown = max(len(s.Round.Laid), len(s.Shoe.Carried)) - len(record.Cards)
	}
	results := s.RefundAll(outcome)
	outcome.Ended = &game.EndedRound{Round: s.Round.Number, Void: true, Record: record, Terms: s.Round.Config.Terms, Results: results}
	outcome.Log("void", s.Round.Number, e.Reason)
	return nil
}

func (e voided) Apply(s *state, _ game.Step) {
	s.Round.VoidReason = e.Reason
	s.endRound(void)
}

// endRound clears the cards away. At 6 Scanner, those that a paid round did not need are carried over to the next deal, unless
// players have seen them. A void after the close takes every card out of play, the carried ones included.
func (s *state) endRound(phase string) {
	if s.Phase == dealing {
		s.Shoe.Carried = nil
	}
	s.Discards = nil
	for _, place := range allSix {
		switch c := s.Round.Laid.at(place); {
		case c.Shown:
			s.Shoe.Shown = append(s.Shoe.Shown, c.Card)
		case c.Card == 0 || phase != paid:
		case slices.Contains(s.Round.Exposed, place):
			s.Shoe.Shown = append(s.Shoe.Shown, c.Card)
			s.Discards = append(s.Discards, c.DrawnCard)
		default:
			s.Shoe.Carried = append(s.Shoe.Carried, c.Card)
		}
	}
	s.Floor.EndRound()
	s.Shoe.Finished = s.Shoe.CutCardOut
	s.Phase = phase
}
