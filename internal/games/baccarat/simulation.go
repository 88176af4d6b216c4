package baccarat

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/games/baccarat/simulator"
	"github.com/sabot-games/sabot/money"
)

// tallied lists the ending that each index of a tally stands for. Endings of one group are next to each other.
var tallied = sync.OnceValue(func() []baccarat.Ending {
	endings := baccarat.Endings(baccarat.MaxDecks)
	slices.SortStableFunc(endings, func(a, b baccarat.Ending) int { return cmp.Compare(groupOf(a), groupOf(b)) })
	return endings
})

// groupOf numbers the groups of endings on which the first twenty bets pay alike. Payouts are added up group by group, in this
// order. Floating-point sums depend on their order, so changing it would change the last digits of every seed's results.
func groupOf(e baccarat.Ending) (group int) {
	flags := []bool{max(e.PlayerPair, e.BankerPair) == baccarat.SuitedPair, e.BankerPair != baccarat.NoPair, e.PlayerPair != baccarat.NoPair}
	group = e.Cards()
	for _, isSet := range flags {
		group *= 2
		if isSet {
			group++
		}
	}
	return 100*group + 10*e.PlayerTotal + e.BankerTotal
}

// Dealer returns the simulation's dealer for a seed.
func (m *Model) Dealer(seed odds.Seed) *simulator.Dealer {
	return simulator.New(simulator.Plan{Decks: m.Plan.Decks, Cut: m.Plan.Cut, Burnt: m.Plan.Burnt}, seed)
}

// Play counts the rounds by their ending.
func (m *Model) Play(seed odds.Seed, rounds int) odds.Tally {
	var counts simulator.Counts
	m.Dealer(seed).Deal(rounds, &counts)
	tally := make(odds.Tally, len(tallied()))
	for i, ending := range tallied() {
		tally[i] = int64(counts[simulator.OutcomeOf(ending)])
	}
	return tally
}

// Settle pays each ending with the table's own definitions.
func (m *Model) Settle(tally odds.Tally) (samples []odds.Sample) {
	effects := m.cutCardEffects()
	for i, bet := range m.Bets() {
		sample := sampleOf(m.Offer.Definition(bet), tally)
		sample.CutCardEffect = effects[i]
		samples = append(samples, sample)
	}
	return samples
}

func sampleOf(lines baccarat.Definition, tally odds.Tally) (sample odds.Sample) {
	// The stake is so large that rounding to a cent does not show.
	const stake money.Amount = 10_000_000_000_00
	endings := tallied()
	var rounds int64
	for i, ending := range endings {
		rounds += tally[i]
		payout := lines.Settle(stake, ending)
		// Neighbours in one group that pay alike are added as one figure: see groupOf.
		next := i + 1
		if next == len(endings) || groupOf(endings[next]) != groupOf(ending) || lines.Settle(stake, endings[next]) != payout {
			sample.Add(float64(payout)/float64(stake), rounds)
			rounds = 0
		}
	}
	return sample
}

// Staked implements [odds.Staking]. The stakes are played in every round of the shoe, even where a table would have closed side bets.
func (m *Model) Staked(named map[string]money.Amount) (odds.FixedStakes, error) {
	stakes := Stakes{}
	for name, stake := range named {
		stakes[Bet(name)] = stake
	}
	for _, bet := range stakes.Bets() {
		if _, isOffered := m.Offer.Bets[bet]; isOffered {
			continue
		}
		if bet.isBuiltIn() {
			return odds.FixedStakes{}, fmt.Errorf("the table does not offer %s, which --all-bets would add", bet)
		}
		return odds.FixedStakes{}, unknown(bet)
	}
	net := new([simulator.Outcomes]money.Amount)
	for _, ending := range tallied() {
		for bet, stake := range stakes {
			net[simulator.OutcomeOf(ending)] += m.Offer.Definition(bet).Settle(stake, ending) - stake
		}
	}
	demands := odds.Demands{Stakes: stakes.Sum(), Exposure: m.Offer.Exposure(m.Plan.Decks, stakes)}
	return odds.FixedStakes{
		LargestWin: demands.Exposure,
		NewBettor:  func(seed odds.Seed) odds.Bettor { return bettor{m.Dealer(seed), net, demands} },
	}, nil
}

// bettor plays fixed stakes in a simulation of a bankroll. A new session does not start a new shoe, but goes on with the one in use.
type bettor struct {
	dealer  *simulator.Dealer
	net     *[simulator.Outcomes]money.Amount
	demands odds.Demands
}

func (bettor) StartSession()           {}
func (b bettor) Demands() odds.Demands { return b.demands }
func (b bettor) Play() money.Amount    { return b.net[b.dealer.Round()] }
