package baccarat

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/money"
)

// MaxLines is the most lines that a [Definition] can have.
const MaxLines = 16

// Definition says what a bet pays. The first line whose conditions hold decides, and if none holds, the stake is lost.
//
// [PayTable.Definition] and [FurtherBets] have the definitions of the built-in bets. To make a bet of your own, write its
// lines and call [Definition.Check].
type Definition []Line

// Line is one prize of a bet, with the endings that get it.
type Line struct {
	When Conditions `json:"when"`
	Pays Prize      `json:"pays"`
}

// Prize is what a line pays besides returning the stake. Its text form is its odds, such as "20:1", or "push".
// The zero value is a push, which only returns the stake.
type Prize struct{ Odds money.Odds }

// IsPush reports whether the prize only returns the stake.
func (p Prize) IsPush() bool { return p == Prize{} }

// Payout returns the stake plus its winnings, which are rounded down to the cent. The stake must be between 0 and [money.Max].
func (p Prize) Payout(stake money.Amount) money.Amount {
	if p.IsPush() {
		return stake
	}
	return stake + p.Odds.Winnings(stake)
}

// String returns the odds, or "push".
func (p Prize) String() string {
	if p.IsPush() {
		return "push"
	}
	return p.Odds.String()
}

// MarshalText returns the same text as [Prize.String].
func (p Prize) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads "push", or odds as [money.ParseOdds] does.
func (p *Prize) UnmarshalText(text []byte) error {
	*p = Prize{}
	if string(text) == "push" {
		return nil
	}
	if err := p.Odds.UnmarshalText(text); err != nil {
		return fmt.Errorf(`%w, or write "push"`, err)
	}
	return nil
}

// Decide returns the prize for an ending, or false if the stake is lost.
func (d Definition) Decide(ending Ending) (Prize, bool) {
	line := d.decidingLine(ending)
	if line < 0 {
		return Prize{}, false
	}
	return d[line].Pays, true
}

// decidingLine returns the index of the first line that holds for an ending, or -1.
func (d Definition) decidingLine(ending Ending) int {
	for i := range d {
		if d[i].When.holdFor(ending) {
			return i
		}
	}
	return -1
}

// Wins reports whether an ending wins a prize. A push is not a win.
func (d Definition) Wins(ending Ending) bool {
	prize, _ := d.Decide(ending)
	return !prize.IsPush()
}

// Settle returns the payout for a stake: the stake plus its winnings for a win, the stake alone for a push, and 0 for a loss.
func (d Definition) Settle(stake money.Amount, ending Ending) money.Amount {
	prize, isKept := d.Decide(ending)
	if !isKept {
		return 0
	}
	return prize.Payout(stake)
}

// TopOdds returns the odds of the highest prize.
func (d Definition) TopOdds() (top money.Odds) {
	for i := range d {
		if odds := d[i].Pays.Odds; odds.Rat().Cmp(top.Rat()) > 0 {
			top = odds
		}
	}
	return top
}

// Check returns an error if the definition is not a sound bet for a shoe of that many decks. It refuses more than [MaxLines]
// lines, a value that no coup can have, conditions about both totals and pairs, a bet that cannot win, and a line that can
// never be reached. It does not look at the bet's return: see [Formula.Return].
func (d Definition) Check(decks int) error {
	if len(d) > MaxLines {
		return fmt.Errorf("a bet has at most %d lines, and this one has %d", MaxLines, len(d))
	}
	if err := d.checkConditions(); err != nil {
		return err
	}
	if d.TopOdds() == (money.Odds{}) {
		return errors.New("a bet needs at least one line that pays odds")
	}
	endings := endingsOf(decks)
	isReached := make([]bool, len(d))
	for _, ending := range endings {
		if line := d.decidingLine(ending); line >= 0 {
			isReached[line] = true
		}
	}
	unreached := slices.Index(isReached, false)
	if unreached < 0 {
		return nil
	}
	cause := "no round meets all its conditions"
	if when := &d[unreached].When; slices.ContainsFunc(endings, when.holdFor) {
		cause = "the lines above it decide every round that it covers"
	} else if slices.ContainsFunc(allEndings(), when.holdFor) {
		cause = "no round from a single deck meets all its conditions"
	}
	return fmt.Errorf("the bet's line %d can never be reached, because %s", unreached+1, cause)
}

// IsAboutPairs reports whether the bet depends on pairs. A sound bet then depends on no total or draw.
func (d Definition) IsAboutPairs() bool {
	for i := range d {
		if when := &d[i].When; len(when.PlayerPair)+len(when.BankerPair)+len(when.PairsMatch) > 0 {
			return true
		}
	}
	return false
}

// checkConditions refuses a value that no coup can have, and a bet that uses both groups of conditions.
func (d Definition) checkConditions() error {
	isAboutPairs := d.IsAboutPairs()
	for i := range d {
		for _, c := range d[i].When.each() {
			if c.fault != nil {
				return fmt.Errorf("in the bet's line %d, %w", i+1, c.fault)
			}
			if c.isAboutTotals && isAboutPairs {
				return fmt.Errorf("one bet cannot depend both on pairs and on totals or draws, and its line %d uses %s", i+1, c.name)
			}
		}
	}
	return nil
}
