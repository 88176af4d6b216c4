package svg

import (
	"math"
	"strconv"
)

// Frame is the place of a plot in a picture, without its title and labels.
type Frame struct{ Left, Top, Width, Height float64 }

// Point is a pair of values in a plot.
type Point struct{ X, Y float64 }

// Axis is a range of values, which must not be empty.
type Axis struct {
	Title     string
	Low, High float64
	// Unit follows each label, such as "%".
	Unit string
	// IsWhole keeps the ticks to whole numbers.
	IsWhole bool
}

// Rounded returns the axis with High raised to a tick. It also widens an empty range.
func (a Axis) Rounded() Axis {
	step := TickStep(a.High - a.Low)
	a.High = max(math.Ceil(a.High/step)*step, a.Low+step)
	return a
}

// ticks returns the round values within the range, at most about that many.
func (a Axis) ticks(most float64) (values []float64) {
	step := TickStep((a.High - a.Low) * 10 / most)
	if a.IsWhole {
		step = max(step, 1)
	}
	const slack = 1e-9 // A tick at the very end must not be lost to rounding.
	for n := math.Ceil(a.Low/step - slack); n <= a.High/step+slack; n++ {
		values = append(values, n*step+0) // Adding 0 turns -0 into 0.
	}
	return values
}

func (a Axis) label(value float64) string { return strconv.FormatFloat(value, 'f', -1, 32) + a.Unit }

func (a Axis) share(value float64) float64 { return (value - a.Low) / (a.High - a.Low) }

// Plot draws values into a frame.
type Plot struct {
	picture *Picture
	frame   Frame
	x, y    Axis
}

// Plot draws a plot's title, grid and labels. The vertical axis has no title of its own.
func (p *Picture) Plot(frame Frame, title string, x, y Axis) Plot {
	plot := Plot{p, frame, x, y}
	bottom := frame.Top + frame.Height
	p.Text(frame.Left, frame.Top-16, `font-size="14" font-weight="bold"`, title)
	for _, tick := range y.ticks(10) {
		p.Line(`stroke="#d8dde3"`, frame.Left, plot.Y(tick), frame.Left+frame.Width, plot.Y(tick))
		p.Text(frame.Left-6, plot.Y(tick)+4, `font-size="11" text-anchor="end"`, y.label(tick))
	}
	// A label needs about 7 units for each digit, and a gap.
	labelWidth := 14 + 7*float64(len(x.label(math.Round(max(-x.Low, x.High)))))
	for _, tick := range x.ticks(min(frame.Width/labelWidth, 10)) {
		p.Text(plot.X(tick), bottom+16, `font-size="11" text-anchor="middle"`, x.label(tick))
	}
	p.Text(frame.Left+frame.Width/2, bottom+36, `font-size="12" text-anchor="middle"`, x.Title)
	return plot
}

// X returns where a value lies in the picture, from left to right.
func (p Plot) X(value float64) float64 { return p.frame.Left + p.frame.Width*p.x.share(value) }

// Y returns where a value lies in the picture, from top to bottom.
func (p Plot) Y(value float64) float64 { return p.frame.Top + p.frame.Height*(1-p.y.share(value)) }

// Line draws a line through points. With a fill, it draws the area inside them.
func (p Plot) Line(style string, points []Point) {
	var coordinates []float64
	for _, point := range points {
		coordinates = append(coordinates, p.X(point.X), p.Y(point.Y))
	}
	p.picture.Line(style, coordinates...)
}

// Bar draws a bar between two horizontal values, which rises from the foot of the plot to a height.
func (p Plot) Bar(style string, from, to, height float64) {
	p.picture.Box(p.X(from), p.Y(height), p.X(to)-p.X(from), p.Y(p.y.Low)-p.Y(height), style)
}
