package dice52

import (
	"fmt"
	"math/big"
	"math/rand/v2"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/odds"
)

// model is the [odds.Model] of a board.
type model struct{ board dice52.Board }

// A tally has three parts, one after the other. It counts the throws by their dice, the series by the field that they reached,
// and the runs of sevens by their length.
const (
	rolls      = 36
	longestRun = 64

	firstSeries = rolls
	firstRun    = firstSeries + dice52.LastField + 1
	tallyLength = firstRun + longestRun + 1
)

// rollOf numbers the 36 throws of two dice from 0.
func rollOf(n int) dice52.Roll { return dice52.Roll{n/6 + 1, n%6 + 1} }

func (s *settings) Model() (odds.Model, error) {
	board, _, err := s.Board.board(s.Bets)
	if err == nil {
		_, err = s.limits(board, nil)
	}
	return model{board}, err
}

func (m model) About() string {
	return fmt.Sprintf("base stake %s; a round is one throw, and the main game's figures are for a series", m.board.BaseStake)
}

func (m model) Odds() (figures []odds.Odds, _ error) {
	for _, bet := range m.board.Bets() {
		switch bet {
		case base:
			figures = append(figures, m.baseOdds()...)
		case seven:
			figures = append(figures, m.ladderOdds()...)
		default:
			o := winOrLose(bet.String(), m.board.Pays[bet].Rat(), m.board.Return(bet))
			if bet.IsWhite() {
				o.Note = "for each throw that pays the stake or takes it."
			}
			figures = append(figures, o)
		}
	}
	return figures, nil
}

// winOrLose returns the odds of a bet that has one prize.
func winOrLose(name string, pays, mean *big.Rat) odds.Odds {
	prize := new(big.Rat).Add(pays, big.NewRat(1, 1))
	variance := new(big.Rat).Sub(prize, mean)
	return odds.Odds{Bet: name, Pays: pays, Chance: new(big.Rat).Quo(mean, prize), Return: mean, Variance: variance.Mul(variance, mean)}
}

// baseOdds returns the odds of the base stake, without and with the shooter's bonus.
func (m model) baseOdds() []odds.Odds {
	mean := m.board.Return(base)
	// Each field adds its rise in the squared return, weighted by the chance that a series gets that far.
	meanSquare := new(big.Rat)
	for field := 1; field <= dice52.LastField; field++ {
		rise := new(big.Rat).Sub(squared(m.baseReturnAt(field)), squared(m.baseReturnAt(field-1)))
		meanSquare.Add(meanSquare, rise.Mul(rise, dice52.ChanceOfReaching(field)))
	}
	alone := odds.Odds{Bet: base.String(), Chance: m.board.Chance(base), Return: mean, Note: "without the shooter's bonus."}
	alone.Variance = new(big.Rat).Sub(meanSquare, squared(mean))
	return []odds.Odds{alone, {
		Bet: "base-with-bonus", Kind: odds.Way, Chance: alone.Chance, Return: m.board.ReturnWithBonus(),
		Note: "counts what goes into the shooter's pool as won.",
	}}
}

func squared(x *big.Rat) *big.Rat { return new(big.Rat).Mul(x, x) }

// baseReturnAt returns all that a unit of the base stake has brought back once the series has reached a field.
func (m model) baseReturnAt(reached int) *big.Rat {
	var returned int64
	for field, prize := range m.board.ChipFields {
		if field <= reached {
			returned += int64(prize)
		}
	}
	if reached >= m.board.FirstChipField() {
		returned += int64(m.board.BaseStake)
	}
	return big.NewRat(returned, int64(m.board.BaseStake))
}

func (m model) ladderOdds() (figures []odds.Odds) {
	for i, pays := range m.board.Ladder {
		o := winOrLose(seven.String(), pays.Rat(), m.board.LadderReturn(i+1))
		if i > 0 {
			o.Bet = fmt.Sprintf("%s-%d", seven, i+1)
			o.Kind = odds.Way
			o.Note = "the seven, left to ride until that many have come in a row."
		}
		figures = append(figures, o)
	}
	return figures
}

// Play does not count the series, or the run of sevens, that is still going on at the last throw.
func (m model) Play(seed odds.Seed, throws int) odds.Tally {
	draws, tally := rand.New(rand.NewChaCha8(seed)), make(odds.Tally, tallyLength)
	var field, sevens int
	for range throws {
		n := draws.IntN(rolls)
		tally[n]++
		if rollOf(n).IsSeven() {
			tally[firstSeries+field]++
			field = 0
			sevens++
			continue
		}
		tally[firstRun+min(sevens, longestRun)]++
		sevens = 0
		field++
		if field == dice52.LastField {
			tally[firstSeries+field]++
			field = 0
		}
	}
	return tally
}

func (m model) Settle(tally odds.Tally) (samples []odds.Sample) {
	series, runs := tally[firstSeries:firstRun], tally[firstRun:]
	for _, bet := range m.board.Bets() {
		switch {
		case bet == base:
			samples = append(samples, m.settleBase(series)...)
		case bet == seven:
			samples = append(samples, m.settleLadder(tally[:rolls], runs)...)
		case bet.IsMain():
			var sample odds.Sample
			for reached, count := range series {
				sample.Add(ifWon(reached >= bet.Number, m.board.Pays[bet].Float()), count)
			}
			samples = append(samples, sample)
		default:
			samples = append(samples, settleSideBet(bet, m.board.Pays[bet].Float(), tally[:rolls]))
		}
	}
	return samples
}

func ifWon(won bool, pays float64) float64 {
	if won {
		return 1 + pays
	}
	return 0
}

func settleSideBet(bet dice52.Bet, pays float64, throws odds.Tally) (sample odds.Sample) {
	for n, count := range throws {
		if roll := rollOf(n); bet.Wins(roll) || bet.Loses(roll) {
			sample.Add(ifWon(bet.Wins(roll), pays), count)
		}
	}
	return sample
}

func (m model) settleBase(series odds.Tally) []odds.Sample {
	var alone, withBonus odds.Sample
	for reached, count := range series {
		returned := odds.Float(m.baseReturnAt(reached))
		alone.Add(returned, count)
		withBonus.Add(returned+float64(m.board.ToBonus)/float64(m.board.BaseStake), count)
	}
	return []odds.Sample{alone, withBonus}
}

// settleLadder imagines one player for each rung. That player rides until the rung is reached, and stakes again as soon as the
// last stake has been collected or lost.
func (m model) settleLadder(throws, runs odds.Tally) []odds.Sample {
	samples := []odds.Sample{settleSideBet(seven, m.board.Ladder[0].Float(), throws)}
	for i, pays := range m.board.Ladder[1:] {
		var sample odds.Sample
		for sevens, count := range runs {
			sample.Add(ifWon(true, pays.Float()), count*int64(sevens/(i+2)))
			sample.Add(0, count)
		}
		samples = append(samples, sample)
	}
	return samples
}
