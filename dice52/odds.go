package dice52

import "math/big"

// ChanceOfReaching returns the probability that a series reaches a field, which is (5/6)^field.
func ChanceOfReaching(field int) *big.Rat {
	return power(share(func(r Roll) bool { return !r.IsSeven() }), field)
}

// Chance returns the probability that bet wins. For the main game, that is within one series. For a side bet, it is on
// one throw. The base stake counts as won when it reaches the first chip field.
func (b Board) Chance(bet Bet) *big.Rat {
	switch bet.Kind {
	case Base:
		return ChanceOfReaching(b.FirstChipField())
	case OddsField:
		return ChanceOfReaching(bet.Number)
	}
	return share(bet.Wins)
}

// Return returns the bet's return to player (RTP): the average payout for a stake of 1, including the stake.
//
//   - For the base stake, it leaves out the bonus. See [Board.ReturnWithBonus].
//   - For the seven, it assumes that the first win is collected. See [Board.LadderReturn].
//   - For a white bet, it is per decision: throws on which the bet neither wins nor loses are not counted.
func (b Board) Return(bet Bet) *big.Rat {
	chance := b.Chance(bet)
	switch {
	case bet.Kind == Seven:
		return b.LadderReturn(1)
	case bet.Kind == Base:
		// The stake itself comes back with the chance of the first chip field. Each prize adds to that.
		rtp := chance
		for field, prize := range b.ChipFields {
			perUnitStaked := big.NewRat(int64(prize), int64(max(b.BaseStake, 1)))
			rtp.Add(rtp, new(big.Rat).Mul(ChanceOfReaching(field), perUnitStaked))
		}
		return rtp
	case bet.IsWhite():
		decided := share(func(r Roll) bool { return bet.Wins(r) || bet.Loses(r) })
		chance.Quo(chance, decided)
	}
	return returnOf(b.Pays[bet].Rat(), chance)
}

// ReturnWithBonus returns the base stake's RTP including the shooter's bonus. It assumes the long run, in which
// everything that goes into the pool is paid out, and every player is the shooter equally often.
func (b Board) ReturnWithBonus() *big.Rat {
	bonus := big.NewRat(int64(b.ToBonus), int64(max(b.BaseStake, 1)))
	return bonus.Add(bonus, b.Return(Bet{Kind: Base}))
}

// LadderReturn returns the RTP of a bet on seven whose player always rides up to the given rung and collects there.
// Rungs count from 1. The result is 0 for a rung that the ladder does not have.
func (b Board) LadderReturn(rung int) *big.Rat {
	if rung < 1 || rung > len(b.Ladder) {
		return new(big.Rat)
	}
	return returnOf(b.Ladder[rung-1].Rat(), power(share(Roll.IsSeven), rung))
}

// returnOf returns the RTP of a bet that wins with chance and pays odds: (odds + 1) * chance.
func returnOf(odds, chance *big.Rat) *big.Rat {
	payout := new(big.Rat).Add(odds, big.NewRat(1, 1))
	return payout.Mul(payout, chance)
}

// share returns the fraction of the 36 possible rolls for which holds is true.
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
