package counter

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/base/svg"
	"github.com/sabot-games/sabot/internal/core/odds"
)

const (
	plotWidth, plotHeight = 380.0, 320.0
	plotTop               = 96.0
	ink, faint            = "#1c2128", "#d8dde3"
)

var colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444"}

// strokeOf returns the style of the chart's line number i. Colours and dash patterns combine to tell 21 lines apart.
func strokeOf(i int) string {
	dashes := []string{"none", "6 3", "2 3"}
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="1.8" stroke-dasharray="%s"`, colours[i%len(colours)], dashes[i/len(colours)])
}

// Chart returns an SVG picture with two plots: each bet's gain per shoe, and its share of rounds with an edge. Both are
// plotted against the last round in which the bet is accepted.
func (s Study) Chart() string {
	lines := s.lines()
	last := s.sums.longest - 1
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.ByRound[last].Gain, a.ByRound[last].Gain) })
	p := svg.New(1080, 470, "What a perfect card counter gains")
	p.Text(20, 28, `font-size="18" font-weight="bold"`, "What a perfect card counter gains, by the round after which a bet closes")
	p.Text(20, 48, `font-size="12"`, s.Title()+"; "+s.extent())
	s.plot(p, 64, "Gain per shoe, in stakes", "%g", lines, func(r result) odds.Figure { return r.Gain })
	s.plot(p, 524, "Rounds with an edge", "%g%%", lines, func(r result) odds.Figure { return 100 * r.Share })
	for i, l := range lines {
		y := plotTop + 6 + 16.5*float64(i)
		p.Line(strokeOf(i), 930, y, 956, y)
		p.Text(962, y+4, `font-size="12"`, l.Bet.String())
	}
	return p.String()
}

// plot draws one of the chart's plots, with its left edge at left. value picks the figure to plot from a result.
func (s Study) plot(p *svg.Picture, left float64, title, tickFormat string, lines []line, value func(result) odds.Figure) {
	var highest float64
	for _, l := range lines {
		highest = max(highest, float64(value(l.ByRound[s.sums.longest-1])))
	}
	step := svg.TickStep(highest)
	roundStep := max(int(svg.TickStep(float64(s.sums.longest))), 1)
	ticks := max(math.Ceil(highest/step), 1)
	x := func(round int) float64 { return left + plotWidth*float64(round)/float64(s.sums.longest) }
	y := func(v float64) float64 { return plotTop + plotHeight*(1-v/(ticks*step)) }

	p.Text(left, plotTop-16, `font-size="14" font-weight="bold"`, title)
	for tick := range int(ticks) + 1 {
		v := float64(tick) * step
		p.Line(`stroke="`+faint+`"`, left, y(v), left+plotWidth, y(v))
		p.Text(left-6, y(v)+4, `font-size="11" text-anchor="end"`, fmt.Sprintf(tickFormat, float32(v)))
	}
	for round := 0; round <= s.sums.longest; round += roundStep {
		p.Text(x(round), y(0)+16, `font-size="11" text-anchor="middle"`, fmt.Sprint(round))
	}
	p.Text(left+plotWidth/2, y(0)+36, `font-size="12" text-anchor="middle"`, "Last round that takes the bet")
	if closing := s.closingRound(); closing < s.sums.longest {
		p.Line(`stroke="`+ink+`" stroke-dasharray="4 3"`, x(closing), plotTop, x(closing), y(0))
		p.Text(x(closing)-5, plotTop+14, `font-size="11" text-anchor="end"`, "this table's side bets close")
	}
	for i, l := range slices.Backward(lines) {
		points := []float64{x(0), y(0)}
		for round, r := range l.ByRound {
			points = append(points, x(round+1), y(float64(value(r))))
		}
		p.Line(strokeOf(i), points...)
	}
}
