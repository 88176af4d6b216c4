package baccarat

import (
	"math/big"
	"slices"
	"sync"
)

// Formula works out one bet's exact odds from the [Analysis] of any shoe. Make it once with [Definition.Formula], and use it for
// as many shoes as you like.
type Formula struct{ terms []term }

// term is one of a bet's different prizes, with the cells of an analysis that get it.
type term struct {
	prize Prize
	cells []cell
}

// Formula returns the bet's formula. It fails if a condition has a wrong value, or if the bet depends on both totals and pairs.
func (d Definition) Formula() (Formula, error) {
	if err := d.checkConditions(); err != nil {
		return Formula{}, err
	}
	aboutPairs := d.IsAboutPairs()
	var f Formula
	termOfLine := make([]int, len(d))
	for i := range d {
		termOfLine[i] = f.termFor(d[i].Pays)
	}
	for _, example := range exampleOfEachCell() {
		if example.cell.isAboutPairs() != aboutPairs {
			continue
		}
		if line := d.decidingLine(example.ending); line >= 0 {
			t := &f.terms[termOfLine[line]]
			t.cells = append(t.cells, example.cell)
		}
	}
	return f, nil
}

// termFor returns the index of a prize's term, which it adds if need be.
func (f *Formula) termFor(prize Prize) int {
	if i := slices.IndexFunc(f.terms, func(t term) bool { return t.prize == prize }); i >= 0 {
		return i
	}
	f.terms = append(f.terms, term{prize: prize})
	return len(f.terms) - 1
}

type cellExample struct {
	cell   cell
	ending Ending
}

// exampleOfEachCell has one ending for each cell that a coup can reach.
var exampleOfEachCell = sync.OnceValue(func() (examples []cellExample) {
	var isListed [cells]bool
	for _, e := range allEndings() {
		byTotals := totalsCell(e.PlayerDrew, e.BankerDrew, e.PlayerTotal, e.BankerTotal)
		for _, c := range []cell{byTotals, pairsCell(e.PlayerPair, e.BankerPair, e.PairsMatch)} {
			if !isListed[c] {
				isListed[c] = true
				examples = append(examples, cellExample{c, e})
			}
		}
	}
	return examples
})

// PrizeChance is one of a bet's prizes, with the probability of getting it.
type PrizeChance struct {
	Prize  Prize
	Chance *big.Rat
}

// Prizes returns the bet's different prizes, a push included, in the order of their first lines.
func (f Formula) Prizes(a *Analysis) (prizes []PrizeChance) {
	for _, t := range f.terms {
		prizes = append(prizes, PrizeChance{t.prize, big.NewRat(a.sum(t.cells), max(a.sequences, 1))})
	}
	return prizes
}

// Chance returns the probability that the bet wins any prize but a push.
func (f Formula) Chance(a *Analysis) *big.Rat {
	chance := new(big.Rat)
	for _, p := range f.Prizes(a) {
		if !p.Prize.IsPush() {
			chance.Add(chance, p.Chance)
		}
	}
	return chance
}

// Return returns the bet's return to player, as [Analysis.Return] does.
func (f Formula) Return(a *Analysis) *big.Rat { return f.moment(a, 1) }

// Variance returns the variance of the payout for a stake of 1.
func (f Formula) Variance(a *Analysis) *big.Rat {
	mean, square := f.moment(a, 1), f.moment(a, 2)
	return square.Sub(square, mean.Mul(mean, mean))
}

// moment returns the mean of the payout raised to a power, for a stake of 1.
func (f Formula) moment(a *Analysis, power int) *big.Rat {
	mean := new(big.Rat)
	for _, p := range f.Prizes(a) {
		payout := new(big.Rat).Add(p.Prize.Odds.Rat(), big.NewRat(1, 1))
		for range power {
			p.Chance.Mul(p.Chance, payout)
		}
		mean.Add(mean, p.Chance)
	}
	return mean
}

// FloatReturn is [Formula.Return] in floating point. It does not allocate, which suits loops over many shoes.
func (f Formula) FloatReturn(a *Analysis) float64 { return f.scaledReturn(a, 1) }

// scaledReturn returns what the bet would return if all its winnings were multiplied by scale.
func (f Formula) scaledReturn(a *Analysis, scale float64) float64 {
	var stakesBack int64
	var winnings float64
	// The conversions of the products stop the compiler from fusing a multiply and an add, which rounds differently on some processors.
	for i := range f.terms {
		sequences := a.sum(f.terms[i].cells)
		stakesBack += sequences
		winnings += float64(float64(sequences) * f.terms[i].prize.Odds.Float())
	}
	return (float64(stakesBack) + float64(winnings*scale)) / float64(max(a.sequences, 1))
}
