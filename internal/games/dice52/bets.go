package dice52

import (
	"cmp"
	"maps"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Stakes is an amount for each of some bets.
type Stakes = betting.Stakes[dice52.Bet]

var (
	base  = dice52.Bet{Kind: dice52.Base}
	seven = dice52.Bet{Kind: dice52.Seven}
)

func (s *state) held(player ledger.PlayerID) Stakes { return s.SlipOf(player).Held }

func (s *state) Admit(player ledger.PlayerID, tariff game.Tariff, stakes Stakes) error {
	return s.admit(player, tariff, stakes, s.seatOf(player) > 0)
}

func (s *state) admit(player ledger.PlayerID, tariff game.Tariff, stakes Stakes, isSeated bool) error {
	held := s.held(player)
	for _, bet := range stakes.Bets() {
		limit, offered := s.terms().Limits[bet]
		switch {
		case !offered:
			return betting.NotOffered(bet)
		case bet.IsMain() && s.Series.Started:
			return refusal.Conflict("series_under_way", "The main game takes stakes only before a series.").On(bet)
		case bet.IsMain() && !isSeated:
			return errNotSeated
		}
		if err := limit.For(tariff).Admit(bet, held[bet], stakes[bet]); err != nil {
			return err
		}
	}
	main := stakes.Only(dice52.Bet.IsMain)
	if len(main) > 0 && held[base] == 0 && (main[base] == 0 || len(main) == 1) {
		stake := baseStakeIn(s.terms().Board, tariff.Denomination)
		return refusal.Conflict("compulsory_pair", "The main game takes %s on base and an odds field together.", stake).WithLimit(stake)
	}
	return nil
}

// Doubles leaves out the base stake, which is fixed, and the odds fields once the series has started.
func (s *state) Doubles(bet dice52.Bet) bool {
	return bet != base && (!bet.IsMain() || !s.Series.Started)
}

func (s *state) Repeatable(env game.Env) (Stakes, error) {
	return s.repeatable(env.Player(), s.seatOf(env.Player()) > 0), nil
}

// repeatable returns a player's last black stakes and, if the player could enter the series, their last stakes in the main game.
func (s *state) repeatable(player ledger.PlayerID, isSeated bool) Stakes {
	h := s.holdingOf(player)
	stakes := h.LastBlack.Clone()
	if !s.Series.Started && isSeated && s.held(player)[base] == 0 {
		maps.Copy(stakes, h.LastMain)
	}
	return stakes
}

// StakesOf adds the stakes on a player's ladder to those on their slip.
func (s *state) StakesOf(player ledger.PlayerID) money.Amount {
	sum := s.held(player).Sum()
	for _, r := range s.holdingOf(player).Ladder {
		sum += r.Stake
	}
	return sum
}

// SlipChanged notes that a player has acted. Package betting calls it after each change to a slip, and so do this package's own
// events for players, such as sitting down.
func (s *state) SlipChanged(step game.Step) {
	if step.Player() == s.Series.Shooter {
		s.Series.ShooterAway = false
	}
	if staked, isStake := step.Event.(betting.Staked[*state, dice52.Bet]); isStake {
		h := s.editHolding(step.Player())
		h.Idle = 0
		h.Denomination = staked.Tariff.Denomination
	}
}

type (
	takeDownMove struct {
		Bets Stakes `json:"bets" doc:"Amounts by white field, taken off what is there."`
	}
	takenDown struct {
		Bets Stakes `json:"bets"`
	}
)

func (m takeDownMove) Decide(*state, game.Env) (event, error) { return takenDown(m), nil }

func (e takenDown) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	err := cmp.Or(game.Require(s.Phase == game.Betting, game.ErrBettingClosed), game.Require(len(e.Bets) > 0, betting.ErrNoBets))
	for _, bet := range e.Bets.Bets() {
		err = cmp.Or(err, s.admitTakeDown(s.SlipOf(step.Player()), bet, e.Bets[bet]))
	}
	purse := s.purseOf(step.Player())
	outcome.Refund(purse, e.Bets.Sum())
	return cmp.Or(err, e.Bets.AdmitCoins(purse.Denomination))
}

func (s *state) admitTakeDown(slip *betting.Slip[dice52.Bet], bet dice52.Bet, amount money.Amount) error {
	rest := slip.Held[bet] - amount
	switch {
	case amount <= 0:
		return refusal.Invalid("bad_amount", "An amount must be above zero.").On(bet)
	case !bet.IsWhite():
		return refusal.Conflict("not_white", "Only a stake on a white field can be taken down.").On(bet)
	case rest < 0:
		return refusal.Conflict("not_staked", "You have %s on %s.", slip.Held[bet], bet).On(bet)
	case rest == 0:
		// Taking everything down is always allowed, as undo and clear are.
		return nil
	}
	// Only the minimum applies, so that a stake which new settings have left above the maximum can still be lowered.
	least := s.terms().Limits[bet].For(game.Tariff{Denomination: slip.Denomination}).Min
	limit := betting.Limit{Min: least, Max: rest}
	return cmp.Or(slip.AdmitAction(), limit.Admit(bet, 0, rest))
}

func (e takenDown) Apply(s *state, step game.Step) {
	s.GiveBack(step, "take-down", e.Bets)
	s.SlipChanged(step)
}
