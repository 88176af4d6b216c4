package baccarat

import (
	"maps"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// Offer is the bets that a table takes, and what it pays for them.
type Offer struct {
	BankerPays   baccarat.BankerPays `json:"banker_pays" enum:"commission,half-on-six,push-on-three-card-7"`
	OppositeBets bool                `json:"opposite_bets" doc:"Whether a player may hold both."`
	Bets         map[Bet]BetTerms    `json:"bets" doc:"The bets on offer."`
}

// BetTerms is one bet's prizes, and its limits per player and round.
type BetTerms struct {
	betting.Limit

	Pays money.Odds `json:"pays" doc:"The odds of the highest prize."`
	// Lines is stored only for a bet whose lines do not follow from its name and Pays. Use [Offer.Definition] to read it.
	Lines      baccarat.Definition `json:"lines,omitempty" doc:"The first line that holds decides. A table's rules always have them."`
	Name       Names               `json:"name,omitempty" doc:"What the house calls the bet, by language."`
	UntilRound int                 `json:"until_round,omitempty" doc:"The last round of a shoe that takes this bet."`
}

// Names is what a bet is called in each language, such as "en" or "de".
type Names map[string]string

// Definition returns the lines of a bet that is on offer. They are shared, and must not be changed.
func (o Offer) Definition(bet Bet) baccarat.Definition {
	terms := o.Bets[bet]
	if terms.Lines != nil {
		return terms.Lines
	}
	if usual := usualBets()[o.BankerPays][bet]; usual.pays == terms.Pays {
		return usual.lines
	}
	if public, isInPayTable := bet.inPayTable(); isInPayTable {
		return baccarat.NewPayTable(o.BankerPays).With(public, terms.Pays).Definition(public)
	}
	return nil
}

// WithAllLines returns a copy of the offer in which every bet has its lines, for the table's rules.
func (o Offer) WithAllLines() Offer {
	bets := make(map[Bet]BetTerms, len(o.Bets))
	for bet, terms := range o.Bets {
		terms.Lines = o.Definition(bet)
		bets[bet] = terms
	}
	o.Bets = bets
	return o
}

// Settlement returns what the offer pays on a finished coup.
func (o Offer) Settlement(coup baccarat.Coup) Settlement {
	ending := coup.Ending()
	return func(bet Bet, stake money.Amount) money.Amount { return o.Definition(bet).Settle(stake, ending) }
}

// Winning returns the bets that win a prize on a finished coup, in their usual order. A push is not a win.
func (o Offer) Winning(coup baccarat.Coup) []Bet {
	ending := coup.Ending()
	return game.List(slices.DeleteFunc(o.Offered(), func(bet Bet) bool { return !o.Definition(bet).Wins(ending) }))
}

// NamesOf returns the names that the house has given to any of some bets, or nil if it has named none of them.
func (o Offer) NamesOf(bets []Bet) (names map[Bet]Names) {
	for _, bet := range bets {
		if o.Bets[bet].Name == nil {
			continue
		}
		if names == nil {
			names = map[Bet]Names{}
		}
		names[bet] = o.Bets[bet].Name
	}
	return names
}

// HasNewSideBets reports whether any bet is not one of the first twenty.
func (o Offer) HasNewSideBets() bool {
	for bet := range o.Bets {
		if _, isInPayTable := bet.inPayTable(); !isInPayTable {
			return true
		}
	}
	return false
}

// RequireKnown refuses stakes on a name that is neither a built-in bet nor one of this table's own.
func (o Offer) RequireKnown(stakes Stakes) error {
	for _, bet := range stakes.Bets() {
		if _, isOffered := o.Bets[bet]; !isOffered && !bet.isBuiltIn() {
			return refusal.Invalid("unknown_bet", "%s.", unknown(bet))
		}
	}
	return nil
}

// Admit checks one bet of the added stakes against its limits and its opposite bet, given what the player already holds.
func (o Offer) Admit(tariff game.Tariff, bet Bet, held, added Stakes) error {
	terms, offered := o.Bets[bet]
	if !offered {
		return betting.NotOffered(bet)
	}
	if err := terms.For(tariff).Admit(bet, held[bet], added[bet]); err != nil {
		return err
	}
	if opposite, has := bet.opposite(); has && !o.OppositeBets && held[opposite]+added[opposite] > 0 {
		return refusal.Conflict("opposite_bets", "You cannot hold both %s and %s.", bet, opposite).On(bet)
	}
	return nil
}

// Convert changes the limits to those of a viewer, in place.
func (o Offer) Convert(viewer game.Viewpoint) {
	for bet, terms := range o.Bets {
		terms.Limit = terms.For(viewer.Tariff)
		o.Bets[bet] = terms
	}
}

// Offered returns the bets on offer, in their usual order.
func (o Offer) Offered() []Bet { return slices.SortedFunc(maps.Keys(o.Bets), Bet.Compare) }

// Formulas returns the formula of each bet on offer, in the order of [Offer.Offered].
func (o Offer) Formulas() (formulas []baccarat.Formula) {
	for _, bet := range o.Offered() {
		formula, _ := o.Definition(bet).Formula() // The settings were checked when the offer was made.
		formulas = append(formulas, formula)
	}
	return formulas
}
