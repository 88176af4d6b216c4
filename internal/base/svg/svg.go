// Package svg writes simple SVG pictures.
//
// Every style parameter is raw XML attributes, such as `fill="#fff" stroke="red"`. It is not escaped, so it must never
// come from a user. Titles and texts are escaped.
package svg

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Picture is an SVG document with a white background.
type Picture struct{ text strings.Builder }

// New starts a picture. The title is its text alternative, for screen readers.
func New(width, height float64, title string) *Picture {
	p := &Picture{}
	fmt.Fprintf(&p.text, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" `+
		`font-family="sans-serif" fill="#1c2128">`+"\n<title>%s</title>\n", number(width), number(height), escaped(title))
	p.Box(0, 0, width, height, `fill="#fff"`)
	return p
}

// Box draws a rectangle.
func (p *Picture) Box(x, y, width, height float64, style string) {
	fmt.Fprintf(&p.text, `<rect x="%s" y="%s" width="%s" height="%s" %s/>`+"\n", number(x), number(y), number(width), number(height), style)
}

// Circle draws a circle with its centre at x, y.
func (p *Picture) Circle(x, y, radius float64, style string) {
	fmt.Fprintf(&p.text, `<circle cx="%s" cy="%s" r="%s" %s/>`+"\n", number(x), number(y), number(radius), style)
}

// Line draws a line through points, which are given as x1, y1, x2, y2 and so on.
func (p *Picture) Line(style string, points ...float64) {
	written := make([]string, len(points))
	for i, coordinate := range points {
		written[i] = number(coordinate)
	}
	fmt.Fprintf(&p.text, `<polyline points="%s" %s/>`+"\n", strings.Join(written, " "), style)
}

// Text draws text with its baseline at y.
func (p *Picture) Text(x, y float64, style, text string) {
	fmt.Fprintf(&p.text, `<text x="%s" y="%s" %s>%s</text>`+"\n", number(x), number(y), style, escaped(text))
}

// String returns the complete SVG document.
func (p *Picture) String() string { return p.text.String() + "</svg>\n" }

func number(n float64) string { return strconv.FormatFloat(math.Round(10*n)/10, 'f', -1, 64) }

func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text)) // Writing to a strings.Builder cannot fail.
	return safe.String()
}

// TickStep returns the distance between the ticks of an axis that runs from 0 to highest. It is 1, 2 or 5 times a power
// of ten, chosen so that the axis has four to ten steps.
func TickStep(highest float64) float64 {
	if highest <= 0 {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(highest / 10))))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if highest <= 10*step {
			return step
		}
	}
	return 10 * power
}
