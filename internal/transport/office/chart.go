package office

import (
	"math"
	"slices"
	"strconv"

	"github.com/sabot-games/sabot/internal/base/svg"
)

// chartOf draws each day's stakes and payouts as bars, and the payouts at the exact RTP as a stroke across them.
func chartOf(days []string, lines []line) string {
	const left, top, width, height = 80.0, 36.0, 900.0, 200.0
	const stakes, payouts, exact = `fill="#9db4cc"`, `fill="#1a56b8"`, `stroke="#d55e00" stroke-width="2.5"`
	highest := 1.0
	for _, l := range lines {
		highest = max(highest, max(l.Stakes.Float(), l.Payouts.Float(), l.payoutsAtExactRTP())/100)
	}
	step := max(svg.TickStep(2*highest), 1)
	ticks := math.Ceil(highest / step)
	y := func(cents float64) float64 { return top + height*(1-max(cents, 0)/100/(ticks*step)) }

	p := svg.New(left+width+40, top+height+30, "Stakes and payouts for each day")
	p.Box(left, 8, 12, 12, stakes)
	p.Text(left+18, 19, `font-size="13"`, "Stakes")
	p.Box(left+90, 8, 12, 12, payouts)
	p.Text(left+108, 19, `font-size="13"`, "Payouts")
	p.Line(exact, left+186, 14, left+202, 14)
	p.Text(left+208, 19, `font-size="13"`, "Payouts at the exact RTP")
	for tick := range int(ticks) + 1 {
		level := y(100 * step * float64(tick))
		p.Line(`stroke="#d8dde3"`, left, level, left+width, level)
		p.Text(left-6, level+4, `font-size="12" text-anchor="end"`, grouped(strconv.FormatFloat(step*float64(tick), 'f', 0, 64)))
	}
	slot := width / float64(len(days))
	for i, day := range days {
		middle, bar := left+slot*(float64(i)+0.5), min(slot*0.4, 40)
		if (len(days)-1-i)%(len(days)/8+1) == 0 {
			p.Text(middle, y(0)+18, `font-size="12" text-anchor="middle"`, day)
		}
		if at := slices.IndexFunc(lines, func(l line) bool { return l.Name == day }); at >= 0 {
			staked, paid, due := y(lines[at].Stakes.Float()), y(lines[at].Payouts.Float()), y(lines[at].payoutsAtExactRTP())
			p.Box(middle-bar, staked, bar, y(0)-staked, stakes)
			p.Box(middle, paid, bar, y(0)-paid, payouts)
			p.Line(exact, middle-bar/4, due, middle+1.25*bar, due)
		}
	}
	return p.String()
}
