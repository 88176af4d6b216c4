package counter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/base/svg"
	"github.com/sabot-games/sabot/internal/core/odds"
)

const (
	plotWidth, plotHeight = 380.0, 320.0
	plotTop               = 96.0
	ink                   = "#1c2128"
	// mostLines is how many lines strokeOf can tell apart.
	mostLines = 21
)

var colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444"}

// strokeOf returns the style of the chart's line number i. Colours and dash patterns combine to tell the lines apart.
func strokeOf(i int) string {
	dashes := []string{"none", "6 3", "2 3"}
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="1.8" stroke-dasharray="%s"`, colours[i%len(colours)], dashes[i/len(colours)])
}

// Chart returns an SVG picture with two plots: each bet's gain per shoe, and its share of rounds with an edge. Both are
// plotted against the last round in which the bet is accepted. Of many bets, it shows those that gain most.
func (s Study) Chart() string {
	lines := s.lines()
	last := s.sums.longest - 1
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.ByRound[last].Gain, a.ByRound[last].Gain) })
	lines = lines[:min(len(lines), mostLines)]
	// The legend needs about 7 units for each letter of a bet's name.
	longestName := len(slices.MaxFunc(lines, func(a, b line) int { return cmp.Compare(len(a.Bet), len(b.Bet)) }).Bet)
	p := svg.New(max(1080, 970+7*float64(longestName)), 470, "What a perfect card counter gains")
	p.Text(20, 28, `font-size="18" font-weight="bold"`, "What a perfect card counter gains, by the round after which a bet closes")
	p.Text(20, 48, `font-size="12"`, s.Title()+"; "+s.extent())
	s.plot(p, 64, "Gain per shoe, in stakes", "", lines, func(r result) odds.Figure { return r.Gain })
	s.plot(p, 524, "Rounds with an edge", "%", lines, func(r result) odds.Figure { return 100 * r.Share })
	for i, l := range lines {
		y := plotTop + 6 + 16.5*float64(i)
		p.Line(strokeOf(i), 930, y, 956, y)
		p.Text(962, y+4, `font-size="12"`, l.Bet.String())
	}
	return p.String()
}

// plot draws one of the chart's plots, with its left edge at left. value picks the figure to plot from a result.
func (s Study) plot(p *svg.Picture, left float64, title, unit string, lines []line, value func(result) odds.Figure) {
	var highest float64
	for _, l := range lines {
		highest = max(highest, float64(value(l.ByRound[s.sums.longest-1])))
	}
	frame := svg.Frame{Left: left, Top: plotTop, Width: plotWidth, Height: plotHeight}
	rounds := svg.Axis{Title: "Last round that takes the bet", High: float64(s.sums.longest), IsWhole: true}
	plot := p.Plot(frame, title, rounds, svg.Axis{High: highest, Unit: unit}.Rounded())
	if closing := s.closingRound(); closing < s.sums.longest {
		x := plot.X(float64(closing))
		p.Line(`stroke="`+ink+`" stroke-dasharray="4 3"`, x, plotTop, x, plot.Y(0))
		p.Text(x-5, plotTop+14, `font-size="11" text-anchor="end"`, "this table's side bets close")
	}
	for i, l := range slices.Backward(lines) {
		points := []svg.Point{{}}
		for round, r := range l.ByRound {
			points = append(points, svg.Point{X: float64(round + 1), Y: float64(value(r))})
		}
		plot.Line(strokeOf(i), points)
	}
}
