package baccarat

import (
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/odds"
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
func (m *Model) Bets() []Bet { return m.Offer.Offered() }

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
	formulas := m.Offer.Formulas()
	for i, bet := range m.Bets() {
		formula := formulas[i]
		o := odds.Odds{
			Bet: bet.String(), Pays: m.Offer.Bets[bet].Pays.Rat(),
			Chance: formula.Chance(&analysis), Return: formula.Return(&analysis), Variance: formula.Variance(&analysis),
		}
		if bet == Banker {
			o.Note = bankerNotes[m.Offer.BankerPays]
		}
		if prizes := formula.Prizes(&analysis); bet.IsSideBet() && len(prizes) > 1 {
			o.Pays = nil
			for _, p := range prizes {
				o.Prizes = append(o.Prizes, odds.Prize{Pays: p.Prize.Odds.Rat(), Chance: p.Chance})
			}
		}
		figures = append(figures, o)
	}
	return figures, nil
}

var bankerNotes = map[baccarat.BankerPays]string{
	baccarat.HalfOnSix:        "a win with 6 pays half.",
	baccarat.PushOnThreeCard7: "a win with a three-card 7 is a push.",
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
