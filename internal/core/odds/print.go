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

	// Table is the table's id. It is empty if the report is about the game's default settings.
	Game, Table string
}

// Title returns a report's first line.
func (s Subject) Title() string {
	if s.Table == "" {
		return fmt.Sprintf("%s: %s", s.Game, s.About())
	}
	return fmt.Sprintf("%s, table %s: %s", s.Game, s.Table, s.About())
}

// Heading is the fields that every JSON report starts with.
type Heading struct {
	Game  string `json:"game"`
	Table string `json:"table,omitempty"`
	About string `json:"about"`
}

// Heading returns the heading of a JSON report about s.
func (s Subject) Heading() Heading { return Heading{s.Game, s.Table, s.About()} }

// Figure is a number in a report. NaN and the infinities mean "unknown", and are written as null in JSON and "-" in text.
type Figure float64

// MarshalJSON writes the number or null.
func (f Figure) MarshalJSON() ([]byte, error) {
	if f.isUnknown() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

func (f Figure) isUnknown() bool { return math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) }

// Text formats the figure with a fmt format such as "%.4f". It returns "-" if the figure is unknown.
func (f Figure) Text(format string) string {
	if f.isUnknown() {
		return "-"
	}
	return fmt.Sprintf(format, float64(f))
}

// Percent formats a fraction as a percentage: 0.9894 with 2 decimals is "98.94%".
func (f Figure) Percent(decimals int) string {
	return (100 * f).Text(fmt.Sprintf("%%.%df%%%%", decimals))
}

// Grouped formats a number with thousands separators, such as "1,000,000".
func Grouped(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

// Columns formats rows as a text table. The first column is aligned left, and the others are aligned right.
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

// notes returns one line for each distinct note, starting with the names of the bets that have it.
// Three or more names are shortened to "first to last".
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

// paragraphs joins the texts that are not empty, with a blank line between them. Each must end in a newline.
func paragraphs(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(p string) bool { return p == "" }), "\n")
}

// byKind builds the line for each entry of odds, and separates the lines of kind [Bet] from the others.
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
