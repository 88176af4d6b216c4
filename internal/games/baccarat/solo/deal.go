package solo

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

type (
	dealMove struct {
		Bets common.Stakes `json:"bets" doc:"Amounts by bet."`
	}
	dealt struct {
		Bets  common.Stakes  `json:"bets"`
		Coup  baccarat.Coup  `json:"coup"`
		Pools jackpot.Pools  `json:"pools"`
		Bonus jackpot.Script `json:"bonus,omitempty"`
		// NextSeed is set if this round ends the shoe.
		NextSeed *fair.Seed  `json:"next_seed,omitempty"`
		Tariff   game.Tariff `json:"tariff,omitzero"`
	}
)

func (s *state) admit(tariff game.Tariff, stakes common.Stakes) error {
	if err := cmp.Or(game.Require(!s.picking(), errBonusFirst), game.Require(len(stakes) > 0, betting.ErrNoBets)); err != nil {
		return err
	}
	if err := cmp.Or(s.Config.Terms.RequireKnown(stakes), stakes.AdmitCoins(tariff.Denomination)); err != nil {
		return err
	}
	for _, bet := range stakes.Bets() {
		if err := s.Config.Terms.Admit(tariff, bet, nil, stakes); err != nil {
			return err
		}
	}
	return nil
}

// Stake implements [game.Staker].
func (m dealMove) Stake(s *state, env game.Env) (money.Amount, event, error) {
	return m.Bets.Sum(), dealt{Bets: m.Bets, Tariff: env.Tariff}, s.admit(env.Tariff, m.Bets)
}

func (m dealMove) Decide(s *state, env game.Env) (event, error) {
	if err := s.admit(env.Tariff, m.Bets); err != nil {
		return nil, err
	}
	coup, isLast, err := s.Shoe.nextCoup()
	if err != nil {
		return nil, err
	}
	e := dealt{Bets: m.Bets, Coup: coup, Pools: jackpot.Read(env.Balance), Tariff: env.Tariff}
	if isLast {
		next, err := fair.NewSeed(env.Random)
		if err != nil {
			return nil, err
		}
		e.NextSeed = &next
	}
	e.Bonus, err = s.Config.Terms.Jackpot.Draw(env.Random, env.Tariff.ExactValue(m.Bets.Sum()))
	return e, err
}

func (e dealt) check(s *state) error {
	coup, isLast, err := s.Shoe.nextCoup()
	switch {
	case err != nil || !reflect.DeepEqual(coup, e.Coup) || isLast != (e.NextSeed != nil):
		return errors.New("the cards are not the next of the committed shuffle")
	case len(e.Bonus) > 0 && !e.Bonus.Matches():
		return errors.New("the bonus does not end with its third match")
	}
	return s.admit(e.Tariff, e.Bets)
}

func (e dealt) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if err := e.check(s); err != nil {
		return err
	}
	round := e.round(s)
	purse := ledger.Purse{Player: s.Place.Player, Denomination: e.Tariff.Denomination}
	staked, returned := game.Totals(s.Config.Terms.Settlement(e.Coup).Take(outcome, purse.Denomination, e.Bets, s.Config.Returns))
	outcome.StakeAndSettle(purse, staked, returned)
	e.Pools.Contribute(outcome, s.Config.Terms.Jackpot, purse.Denomination, staked)
	record := Record{
		Shoe: round.Shoe, RoundInShoe: round.InShoe, Commitment: s.Shoe.commitment(),
		Player: round.Player, Banker: round.Banker, Winner: round.Winner, BetNames: s.Config.Terms.NamesOf(e.Bets.Bets()),
	}
	detail := Detail{PlayerSeed: s.Shoe.PlayerSeed, StartedBonus: len(e.Bonus) > 0}
	outcome.Ended = s.ended(round.Number, record, game.Result{Purse: purse, Bets: round.Bets, Detail: detail})
	if round.EndedShoe {
		outcome.Disclosure = s.Shoe.disclosure(round.Number)
	}
	return nil
}

func (e dealt) Apply(s *state, _ game.Step) {
	s.Latest = e.round(s)
	s.Actions = 0
	s.Bonus = nil
	if len(e.Bonus) > 0 {
		s.Bonus = &bonus{Script: e.Bonus, Denomination: e.Tariff.Denomination}
	}
	s.Shoe.FirstRound = cmp.Or(s.Shoe.FirstRound, s.Latest.Number)
	s.Shoe.Drawn += len(e.Coup.Player) + len(e.Coup.Banker)
	s.Shoe.Roads = append(s.Shoe.Roads, s.Latest.Mark)
	if e.NextSeed != nil {
		s.changeShoe(*e.NextSeed)
	}
}

func (e dealt) round(s *state) Round {
	number := s.Latest.Number + 1
	if s.Bonus != nil {
		// History has the bonus as a round of its own.
		number++
	}
	return Round{
		Number: number, Shoe: s.Shoe.Number, InShoe: len(s.Shoe.Roads) + 1, EndedShoe: e.NextSeed != nil,
		Player: common.HandOf(e.Coup.Player), Banker: common.HandOf(e.Coup.Banker), Winner: e.Coup.Winner().String(),
		Mark: common.MarkOf(e.Coup), Bets: s.Config.Terms.Settlement(e.Coup).In(e.Tariff.Denomination).All(e.Bets),
		WinningBets: s.winningBets(e.Coup),
	}
}

// winningBets returns the bets that win on a coup. It includes the five bets of defaultOffer even if the table does not offer them,
// because clients read the round's result from them.
func (s *state) winningBets(coup baccarat.Coup) []common.Bet {
	terms := s.Config.Terms
	winning := slices.DeleteFunc(slices.Clone(defaultOffer), func(bet common.Bet) bool {
		_, isOffered := terms.Bets[bet]
		return isOffered || !bet.UsuallyWins(coup)
	})
	return append(winning, terms.Winning(coup)...)
}
