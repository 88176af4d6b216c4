package live

import (
	"cmp"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

func (s *state) Admit(player ledger.PlayerID, tariff game.Tariff, stakes common.Stakes) error {
	if err := s.Round.Config.Terms.RequireKnown(stakes); err != nil {
		return err
	}
	held := s.SlipOf(player).Held
	for _, bet := range stakes.Bets() {
		if err := cmp.Or(s.Round.takes(bet), s.Round.Config.Terms.Admit(tariff, bet, held, stakes)); err != nil {
			return err
		}
	}
	return nil
}

// LeavesOut lets a rebet go ahead without the side bets that this round does not take.
func (s *state) LeavesOut(bet common.Bet) error {
	if bet.IsSideBet() {
		return s.Round.takes(bet)
	}
	return nil
}

func (r *round) takes(bet common.Bet) error {
	_, offered := r.Config.Terms.Bets[bet]
	switch {
	case !offered:
		return betting.NotOffered(bet)
	case bet.IsSideBet() && !r.takesSideBets():
		return refusal.Conflict("side_bets_closed", "This round takes no side bets.").On(bet)
	case slices.Contains(r.ClosedBets, bet):
		return refusal.Conflict("side_bets_closed", "The bet %s is closed for the rest of the shoe.", bet).On(bet)
	}
	return nil
}

func (r *round) takesSideBets() bool {
	last := r.Config.Terms.SideBetsUntilRound
	return !r.SideBetsSuspended && (last == 0 || r.InShoe <= last)
}

type (
	suspendSideBetsMove struct{ game.Why }
	resumeSideBetsMove  struct{ game.Why }
	sideBetsSet         struct {
		game.Aside

		Suspended bool   `json:"suspended"`
		Reason    string `json:"reason,omitempty"`
	}
)

func (m suspendSideBetsMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return sideBetsSet{Suspended: true, Reason: reason}, err
}

func (m resumeSideBetsMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return sideBetsSet{Reason: reason}, err
}

func (e sideBetsSet) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	command := "resume-side-bets"
	if e.Suspended {
		command = "suspend-side-bets"
	}
	outcome.Log(command, s.Round.Number, e.Reason)
	return nil
}

func (e sideBetsSet) Apply(s *state, _ game.Step) { s.SideBetsSuspended = e.Suspended }
