package odds

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Subject is what a report is about.
type Subject struct {
	Model

	// Table is empty for a game's defaults.
	Game, Table string
}

// Title returns a report's first line.
func (s Subject) Title() string {
	if s.Table == "" {
		return fmt.Sprintf("%s: %s", s.Game, s.About())
	}
	return fmt.Sprintf("%s, table %s: %s", s.Game, s.Table, s.About())
}

// Heading is the start of a report in JSON.
type Heading struct {
	Game  string `json:"game"`
	Table string `json:"table,omitempty"`
	About string `json:"about"`
}

// Heading returns the subject for JSON.
func (s Subject) Heading() Heading { return Heading{s.Game, s.Table, s.About()} }

// Figure is a number that can be unknown, which is NaN here and null in JSON.
type Figure float64

// MarshalJSON writes the number or null.
func (f Figure) MarshalJSON() ([]byte, error) {
	if f.isUnknown() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

func (f Figure) isUnknown() bool { return math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) }

// Text returns the figure in a format of package fmt, or a dash.
func (f Figure) Text(format string) string {
	if f.isUnknown() {
		return "-"
	}
	return fmt.Sprintf(format, float64(f))
}

// Percent returns a share as a percentage with that many decimals.
func (f Figure) Percent(decimals int) string {
	return (100 * f).Text(fmt.Sprintf("%%.%df%%%%", decimals))
}

// Grouped returns a number with commas between its thousands.
func Grouped(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

// Columns lines rows up, with the first column to the left and the others to the right.
func Columns(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := []string{fmt.Sprintf("%-*s", widths[0], row[0])}
		for i, cell := range row[1:] {
			line = append(line, fmt.Sprintf("%*s", widths[i+1], cell))
		}
		text.WriteString(strings.TrimRight(strings.Join(line, "  "), " ") + "\n")
	}
	return text.String()
}

// notes returns each different note once, after the bets that it is about.
func notes(odds []Odds) string {
	var text strings.Builder
	for i, o := range odds {
		sameNote := func(other Odds) bool { return other.Note == o.Note }
		if o.Note == "" || slices.ContainsFunc(odds[:i], sameNote) {
			continue
		}
		bets := namesOf(odds, sameNote)
		if len(bets) > 2 {
			bets = []string{bets[0] + " to " + bets[len(bets)-1]}
		}
		fmt.Fprintf(&text, "%s: %s\n", strings.Join(bets, ", "), o.Note)
	}
	return text.String()
}

func namesOf(odds []Odds, holds func(Odds) bool) (names []string) {
	for _, o := range odds {
		if holds(o) {
			names = append(names, o.Bet)
		}
	}
	return names
}

// paragraphs joins those that are not empty. Each ends its own last line.
func paragraphs(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(p string) bool { return p == "" }), "\n")
}

// byKind returns the lines that are the table's own bets, and the others.
func byKind[Line any](odds []Odds, line func(i int) Line) (bets, others []Line) {
	for i, o := range odds {
		if o.Kind == Bet {
			bets = append(bets, line(i))
		} else {
			others = append(others, line(i))
		}
	}
	return bets, others
}
