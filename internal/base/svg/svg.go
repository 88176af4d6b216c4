// Package svg writes simple pictures. A style is attributes as they stand in an element, and must not come from a user.
package svg

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Picture is an SVG document on white.
type Picture struct{ text strings.Builder }

// New starts a picture. Its title is for those who cannot see it.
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

// Circle draws one around a point.
func (p *Picture) Circle(x, y, radius float64, style string) {
	fmt.Fprintf(&p.text, `<circle cx="%s" cy="%s" r="%s" %s/>`+"\n", number(x), number(y), number(radius), style)
}

// Line joins points, which are given as x, y, x, y and so on.
func (p *Picture) Line(style string, points ...float64) {
	written := make([]string, len(points))
	for i, coordinate := range points {
		written[i] = number(coordinate)
	}
	fmt.Fprintf(&p.text, `<polyline points="%s" %s/>`+"\n", strings.Join(written, " "), style)
}

// Text writes any text on a baseline.
func (p *Picture) Text(x, y float64, style, text string) {
	fmt.Fprintf(&p.text, `<text x="%s" y="%s" %s>%s</text>`+"\n", number(x), number(y), style, escaped(text))
}

func (p *Picture) String() string { return p.text.String() + "</svg>\n" }

func number(n float64) string { return strconv.FormatFloat(math.Round(10*n)/10, 'f', -1, 64) }

func escaped(text string) string {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text)) // A builder takes every write.
	return safe.String()
}

// TickStep returns 1, 2 or 5 times a power of ten, which divides a range into four to ten parts.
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
