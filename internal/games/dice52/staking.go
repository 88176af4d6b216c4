package dice52

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

// fixedStakes is what some stakes do on each throw, by the field that the series has reached before it.
type fixedStakes [dice52.LastField]struct {
	net     [rolls]money.Amount
	demands odds.Demands
}

// Staked implements [odds.Staking]. Side bets stand on every throw, and the main game's stakes are placed before each series.
func (m model) Staked(named map[string]money.Amount) (odds.FixedStakes, error) {
	stakes := betting.Stakes[dice52.Bet]{}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		bet, err := dice52.ParseBet(name)
		switch {
		case err != nil:
			return odds.FixedStakes{}, err
		case !slices.Contains(m.board.Bets(), bet):
			return odds.FixedStakes{}, fmt.Errorf("the board has no %s", bet)
		case bet == base && named[name] != m.board.BaseStake:
			return odds.FixedStakes{}, fmt.Errorf("the stake on base is always %s", m.board.BaseStake)
		}
		stakes[bet] = named[name]
	}
	table := new(fixedStakes)
	staked := odds.FixedStakes{
		NewBettor: func(seed odds.Seed) odds.Bettor {
			return &bettor{draws: rand.New(rand.NewChaCha8(seed)), stakes: table}
		},
		Note: "A round is one throw, and the main game is staked once for each series. A seven is never ridden, and the bonus is left out.",
	}
	for field := range table {
		at := &table[field]
		for bet, stake := range stakes {
			if m.stands(bet, field) {
				at.demands.Stakes += stake
			}
			for n := range rolls {
				at.net[n] += m.netOf(bet, stake, field, rollOf(n))
			}
		}
		at.demands.Exposure = max(slices.Max(at.net[:]), 0)
		staked.LargestWin = max(staked.LargestWin, at.demands.Exposure)
	}
	return staked, nil
}

// stands reports whether the stake on a bet is still on the table once the series has reached a field.
func (m model) stands(bet dice52.Bet, field int) bool {
	switch {
	case bet == base:
		return field < m.board.FirstChipField()
	case bet.IsMain():
		return field < bet.Number
	}
	return true
}

// netOf returns what a stake wins or loses with a throw from a field.
func (m model) netOf(bet dice52.Bet, stake money.Amount, field int, roll dice52.Roll) money.Amount {
	switch {
	case bet == base && !roll.IsSeven():
		return m.board.ChipFields[field+1]
	case !m.stands(bet, field):
		return 0
	case bet.Loses(roll):
		return -stake
	case bet == seven:
		return m.board.Ladder[0].Winnings(stake)
	case bet.Wins(roll) || bet.IsMain() && bet.Number == field+1:
		return m.board.Pays[bet].Winnings(stake)
	}
	return 0
}

type bettor struct {
	draws  *rand.Rand
	stakes *fixedStakes
	field  int
}

func (b *bettor) StartSession() { b.field = 0 }

func (b *bettor) Demands() odds.Demands { return b.stakes[b.field].demands }

func (b *bettor) Play() money.Amount {
	n := b.draws.IntN(rolls)
	net := b.stakes[b.field].net[n]
	b.field++
	if rollOf(n).IsSeven() || b.field == dice52.LastField {
		b.field = 0
	}
	return net
}
