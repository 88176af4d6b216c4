package bankroll

import (
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/base/svg"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

const (
	blue, orange = "#0072b2", "#d55e00"
	// bars is about how many bars the histogram has.
	bars = 30
)

// Chart returns an SVG picture with three plots: the bankroll round by round, the share of sessions ruined so far, and a
// histogram of the results.
func (s *Study) Chart() string {
	title := fmt.Sprintf("What happens to the %s's bankroll", s.plan.whose())
	p := svg.New(1200, 490, title)
	p.Text(20, 28, `font-size="18" font-weight="bold"`, title)
	p.Text(20, 48, `font-size="12"`, s.Title()+"; "+s.extent())
	p.Text(20, 66, `font-size="12"`, s.plan.String()+" "+s.stakes.Note)
	frameAt := func(left float64) svg.Frame { return svg.Frame{Left: left, Top: 116, Width: 310, Height: 320} }
	s.plotBalances(p, frameAt(80))
	s.plotRuin(p, frameAt(470))
	s.plotResults(p, frameAt(860))
	return p.String()
}

func (s *Study) roundsAxis() svg.Axis {
	return svg.Axis{Title: "Round", High: float64(s.plan.Session), IsWhole: true}
}

func inUnits(amount money.Amount) float64 { return float64(amount) / 100 }

// plotBalances draws the median balance, inside the bands that hold half and nine tenths of the sessions.
func (s *Study) plotBalances(p *svg.Picture, frame svg.Frame) {
	start := svg.Point{Y: inUnits(s.plan.Bankroll)}
	curves := map[int][]svg.Point{5: {start}, 25: {start}, 50: {start}, 75: {start}, 95: {start}}
	highest := start.Y
	for i, round := range s.plan.checkpoints() {
		var balances []money.Amount
		for _, path := range s.sums.paths {
			balances = append(balances, path[i])
		}
		slices.Sort(balances)
		for percent, curve := range curves {
			curves[percent] = append(curve, svg.Point{X: float64(round), Y: inUnits(percentileOf(balances, percent))})
		}
		highest = max(highest, inUnits(percentileOf(balances, 95)))
	}
	plot := p.Plot(frame, "Bankroll: median, middle 50% and 90%", s.roundsAxis(), svg.Axis{High: highest}.Rounded())
	for _, percent := range []int{5, 25} {
		slices.Reverse(curves[percent])
		plot.Line(`fill="`+blue+`" fill-opacity="0.2"`, slices.Concat(curves[100-percent], curves[percent]))
	}
	plot.Line(`fill="none" stroke="`+blue+`" stroke-width="2"`, curves[50])
}

func (s *Study) plotRuin(p *svg.Picture, frame svg.Frame) {
	curve := []svg.Point{{}}
	for _, point := range s.ruinByRound() {
		curve = append(curve, svg.Point{X: float64(point.Round), Y: 100 * point.Ruin})
	}
	last := curve[len(curve)-1].Y
	title := "Sessions ruined so far: " + odds.Figure(last/100).Percent(2) + " in all"
	plot := p.Plot(frame, title, s.roundsAxis(), svg.Axis{High: last, Unit: "%"}.Rounded())
	plot.Line(`fill="none" stroke="`+orange+`" stroke-width="2"`, curve)
}

// plotResults leaves out the lowest and the highest half per cent of the results, so that a rare prize does not squash the rest.
func (s *Study) plotResults(p *svg.Picture, frame svg.Frame) {
	results := s.sorted(resultOf)
	tail := len(results) / 200
	shown := results[tail : len(results)-tail]
	lowest, highest := shown[0], shown[len(shown)-1]
	// Results often come in steps of one stake. Each bar is a whole number of steps wide, because otherwise some bars would
	// cover more possible results than their neighbours.
	step := max(commonStep(shown), 1)
	width := ((highest-lowest)/step/bars + 1) * step
	shares := make([]float64, (highest-lowest)/width+1)
	for _, result := range shown {
		shares[(result-lowest)/width] += 100 / float64(len(results))
	}
	edge := func(bar int) float64 { return inUnits(lowest+money.Amount(bar)*width) - inUnits(step)/2 }
	across := svg.Axis{Title: "Result of a session", Low: edge(0), High: edge(len(shares))}
	plot := p.Plot(frame, "Share of sessions by result", across, svg.Axis{High: slices.Max(shares), Unit: "%"}.Rounded())
	for bar, share := range shares {
		colour := blue
		if edge(bar)+edge(bar+1) < 0 {
			colour = orange
		}
		plot.Bar(`fill="`+colour+`" stroke="#fff" stroke-width="0.5"`, edge(bar), edge(bar+1), share)
	}
}

// commonStep returns the greatest common divisor of the differences between some sorted amounts.
func commonStep(sorted []money.Amount) (step money.Amount) {
	for _, amount := range sorted {
		for rest := amount - sorted[0]; rest != 0; {
			step, rest = rest, step%rest
		}
	}
	return step
}
