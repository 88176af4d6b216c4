package office

import (
	"math"
	"strconv"

	"github.com/sabot-games/sabot/internal/base/svg"
	"github.com/sabot-games/sabot/internal/records/reports"
)

// The place and size of the chart's plot, in pixels.
const plotLeft, plotTop, plotWidth, plotHeight = 80.0, 36.0, 900.0, 200.0

const (
	stakesStyle  = `fill="#9db4cc"`
	payoutsStyle = `fill="#1a56b8"`
	exactStyle   = `stroke="#d55e00" stroke-width="2.5"`
)

// chart draws a report's series. Its vertical axis has ticks above zero, each tickStep whole units of money above the last.
type chart struct {
	picture         *svg.Picture
	tickStep, ticks float64
}

// chartOf draws each day's stakes and payouts as bars, and the payouts at the exact RTP as a stroke across them.
func chartOf(series reports.Series) string {
	highest := max(series.Peak/100, 1)
	step := max(svg.TickStep(2*highest), 1)
	c := chart{
		picture:  svg.New(plotLeft+plotWidth+40, plotTop+plotHeight+30, "Stakes and payouts for each day"),
		tickStep: step,
		ticks:    math.Ceil(highest / step),
	}
	c.drawLegend()
	c.drawAxis()
	c.drawDays(series.Days)
	return c.picture.String()
}

// y returns the vertical position of an amount. A negative amount is drawn as 0.
func (c chart) y(cents float64) float64 {
	return plotTop + plotHeight*(1-max(cents, 0)/100/(c.ticks*c.tickStep))
}

func (c chart) drawLegend() {
	const font = `font-size="13"`
	c.picture.Box(plotLeft, 8, 12, 12, stakesStyle)
	c.picture.Text(plotLeft+18, 19, font, "Stakes")
	c.picture.Box(plotLeft+90, 8, 12, 12, payoutsStyle)
	c.picture.Text(plotLeft+108, 19, font, "Payouts")
	c.picture.Line(exactStyle, plotLeft+186, 14, plotLeft+202, 14)
	c.picture.Text(plotLeft+208, 19, font, "Payouts at the exact RTP")
}

func (c chart) drawAxis() {
	for tick := range int(c.ticks) + 1 {
		level := c.y(100 * c.tickStep * float64(tick))
		label := withThousands(strconv.FormatFloat(c.tickStep*float64(tick), 'f', 0, 64))
		c.picture.Line(`stroke="#d8dde3"`, plotLeft, level, plotLeft+plotWidth, level)
		c.picture.Text(plotLeft-6, level+4, `font-size="12" text-anchor="end"`, label)
	}
}

func (c chart) drawDays(days []reports.Day) {
	slotWidth := plotWidth / float64(len(days))
	barWidth := min(slotWidth*0.4, 40)
	// At most eight days get their date, and the last day is always one of them.
	labelEvery := len(days)/8 + 1
	base := c.y(0)
	for i, day := range days {
		middle := plotLeft + slotWidth*(float64(i)+0.5)
		if (len(days)-1-i)%labelEvery == 0 {
			c.picture.Text(middle, base+18, `font-size="12" text-anchor="middle"`, day.Date)
		}
		if !day.HasTurnover {
			continue
		}
		staked := c.y(day.Stakes)
		paid := c.y(day.Payouts)
		exact := c.y(day.PayoutsAtExactRTP)
		c.picture.Box(middle-barWidth, staked, barWidth, base-staked, stakesStyle)
		c.picture.Box(middle, paid, barWidth, base-paid, payoutsStyle)
		c.picture.Line(exactStyle, middle-barWidth/4, exact, middle+1.25*barWidth, exact)
	}
}
