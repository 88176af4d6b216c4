package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/games/baccarat/simulator"
	"github.com/sabot-games/sabot/money"
)

// Model is the [odds.Model] of a shoe and its bets.
type Model struct {
	Plan  Plan
	Offer Offer
	// SideBetsUntilRound is 0 for the whole shoe. Only a card counter's gain depends on it.
	SideBetsUntilRound int
	// Removed is the cards that the odds take to have left the shoe.
	Removed []card.Card
}

// Modelled is a [Model], or a model that embeds one.
type Modelled interface{ Shoe() *Model }

// Shoe returns the model itself.
func (m *Model) Shoe() *Model { return m }

// Bets returns the bets on offer, in their usual order.
func (m *Model) Bets() []baccarat.Bet { return m.Offer.Offered() }

// About names the shoe and the rule for Banker.
func (m *Model) About() string {
	about := fmt.Sprintf("%d decks", m.Plan.Decks)
	if m.Plan.Decks == 1 {
		about = "1 deck"
	}
	switch {
	case len(m.Removed) > 0:
		about = fmt.Sprintf("%d cards left of %s", m.Plan.Decks*card.PerDeck-len(m.Removed), about)
	case m.Plan.Burn:
		about += fmt.Sprintf(", burn, cut card %d from the end", m.Plan.Cut)
	default:
		about += fmt.Sprintf(", cut card %d from the end", m.Plan.Cut)
	}
	return fmt.Sprintf("%s, Banker pays %s", about, m.Offer.BankerPays)
}

// Odds returns the exact odds of the next round.
func (m *Model) Odds() (figures []odds.Odds, _ error) {
	analysis, err := Analyse(m.Plan.Decks, m.Removed)
	if err != nil {
		return nil, err
	}
	pays := m.Offer.PayTable()
	for _, bet := range m.Bets() {
		o := odds.Odds{
			Bet: bet.String(), Pays: pays.Odds(bet).Rat(),
			Chance: analysis.Chance(bet), Return: analysis.Return(pays, bet), Variance: analysis.Variance(pays, bet),
		}
		if bet == baccarat.BetBanker && m.Offer.BankerPays == baccarat.HalfOnSix {
			o.Note = "a win with 6 pays half."
		}
		figures = append(figures, o)
	}
	return figures, nil
}

// Analyse counts the next coup from a shoe that some cards have left.
func Analyse(decks int, removed []card.Card) (baccarat.Analysis, error) {
	shoe, err := baccarat.NewShoe(decks)
	if err == nil {
		shoe, err = shoe.Without(removed...)
	}
	if err != nil {
		return baccarat.Analysis{}, err
	}
	return baccarat.Analyse(shoe)
}

// Dealer returns the simulation's dealer for a seed.
func (m *Model) Dealer(seed odds.Seed) *simulator.Dealer {
	return simulator.New(simulator.Plan{Decks: m.Plan.Decks, Cut: m.Plan.Cut, Burnt: m.Plan.Burnt}, seed)
}

// Play counts the rounds by their [simulator.Outcome].
func (m *Model) Play(seed odds.Seed, rounds int) odds.Tally {
	var counts simulator.Counts
	m.Dealer(seed).Deal(rounds, &counts)
	tally := make(odds.Tally, len(counts))
	for outcome, count := range counts {
		tally[outcome] = int64(count)
	}
	return tally
}

// Settle pays each outcome with the table's own code. The stake is so large that rounding to a cent does not show.
func (m *Model) Settle(tally odds.Tally) []odds.Sample {
	const stake money.Amount = 10_000_000_000_00
	bets := m.Bets()
	samples, effects := make([]odds.Sample, len(bets)), m.cutCardEffects()
	for i, bet := range bets {
		samples[i].CutCardEffect = effects[bet]
	}
	for outcome, rounds := range tally {
		if rounds == 0 {
			continue
		}
		settle := m.Offer.Settlement(simulator.Outcome(outcome).Coup())
		for i, bet := range bets {
			samples[i].Add(float64(settle(bet, stake))/float64(stake), rounds)
		}
	}
	return samples
}
