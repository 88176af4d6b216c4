package dice52

import (
	"encoding/json"
	"math/big"
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/money"
)

// This file has the shooter's bonus pool, which the house feeds for each base stake and which pays at the last field.

// contribution is what the house puts into the bonus pool for one base stake, or takes back out if it is negative.
type contribution struct {
	from  ledger.Denomination
	value money.Amount
}

// contributionsFor returns the contribution for each base stake on the table. sign is +1 to feed the pool, and -1 to take the
// contributions back.
func (s *state) contributionsFor(sign money.Amount) (all []contribution) {
	for _, entrant := range s.entrants() {
		d := s.purseOf(entrant.Player).Denomination
		all = append(all, contribution{from: d, value: sign * toBonusIn(s.terms().Board, d)})
	}
	return all
}

// toBonusIn returns what a base stake adds to the pool, in whole cents of the base currency.
func toBonusIn(board dice52.Board, d ledger.Denomination) money.Amount {
	return d.Value(d.Scale(board.ToBonus))
}

// contributions returns the function that works out a result's contribution to the pool under some stored terms. A base stake counts
// in the round that decides it. A void counts nothing, because it takes the stake's contribution back.
func contributions(stored []byte) (game.Contribution, error) {
	var terms Terms
	err := json.Unmarshal(stored, &terms)
	return func(d ledger.Denomination, bets []game.SettledBet, isVoid bool) turnover.Total {
		decidesBase := slices.ContainsFunc(bets, func(bet game.SettledBet) bool { return bet.Bet == base.String() && bet.Stake > 0 })
		if isVoid || !decidesBase {
			return turnover.Total{}
		}
		return turnover.TotalOf(d.Buys(toBonusIn(terms.Board, d)) * ledger.PartsPerCent)
	}, err
}

// bonusShare returns the part of the full bonus that a shooter gets: the value of their base stake over the highest value that a base
// stake can have at the table. Without it, the cheapest currency would win the same pool for less.
func bonusShare(shooter, heaviest ledger.Denomination) *big.Rat {
	return new(big.Rat).Quo(shooter.Weight(), shooter.Heavier(heaviest).Weight())
}

// shootersBonus returns what the shooter wins at the last field, in their currency.
func (s *state) shootersBonus() money.Amount {
	d := s.purseOf(s.Series.Shooter).Denomination
	value := inProportion(s.terms().Board.ShootersBonus(s.Pool), bonusShare(d, s.Series.Heaviest))
	return d.Floor(d.Buys(value))
}

func (s *state) poolAccount() ledger.Account { return ledger.Pool("dice52:" + s.Place.Table) }
