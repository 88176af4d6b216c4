package dice52

import "math/big"

// ChanceOfReaching returns the probability that a series gets to a field: (5/6) to that power.
func ChanceOfReaching(field int) *big.Rat {
	return power(share(func(r Roll) bool { return !r.IsSeven() }), field)
}

// Chance returns the probability that bet wins: in one series for the main game, and on one throw for a side bet.
// The base stake has won when it reaches the first chip field.
func (b Board) Chance(bet Bet) *big.Rat {
	switch bet.Kind {
	case Base:
		return ChanceOfReaching(b.FirstChipField())
	case OddsField:
		return ChanceOfReaching(bet.Number)
	}
	return share(bet.Wins)
}

// Return returns what a unit staked on bet brings back on average, stake included. For the base stake that is without
// the bonus, for the seven with its first win collected, and for a white field per throw that decides it.
func (b Board) Return(bet Bet) *big.Rat {
	chance := b.Chance(bet)
	switch {
	case bet.Kind == Seven:
		return b.LadderReturn(1)
	case bet.Kind == Base:
		for field, prize := range b.ChipFields {
			reached := ChanceOfReaching(field)
			chance.Add(chance, reached.Mul(reached, big.NewRat(int64(prize), int64(max(b.BaseStake, 1)))))
		}
		return chance
	case bet.IsWhite():
		chance.Quo(chance, share(func(r Roll) bool { return bet.Wins(r) || bet.Loses(r) }))
	}
	return withStake(b.Pays[bet].Rat(), chance)
}

// ReturnWithBonus returns the base stake's return with the shooter's bonus. In the long run all that goes into the
// pool comes out, and every participant has the dice equally often.
func (b Board) ReturnWithBonus() *big.Rat {
	bonus := big.NewRat(int64(b.ToBonus), int64(max(b.BaseStake, 1)))
	return bonus.Add(bonus, b.Return(Bet{Kind: Base}))
}

// LadderReturn returns the return of a seven that rides until it is collected on a rung, counted from 1.
// A rung that the ladder does not have returns nothing.
func (b Board) LadderReturn(rung int) *big.Rat {
	if rung < 1 || rung > len(b.Ladder) {
		return new(big.Rat)
	}
	return withStake(b.Ladder[rung-1].Rat(), power(share(Roll.IsSeven), rung))
}

func withStake(odds, chance *big.Rat) *big.Rat {
	return odds.Mul(odds.Add(odds, big.NewRat(1, 1)), chance)
}

// share returns the part of the 36 rolls for which holds is true.
func share(holds func(Roll) bool) *big.Rat {
	var ways int64
	for n := range 36 {
		if holds(Roll{n/6 + 1, n%6 + 1}) {
			ways++
		}
	}
	return big.NewRat(ways, 36)
}

func power(base *big.Rat, exponent int) *big.Rat {
	raise := func(n *big.Int) *big.Int { return new(big.Int).Exp(n, big.NewInt(int64(exponent)), nil) }
	return new(big.Rat).SetFrac(raise(base.Num()), raise(base.Denom()))
}
