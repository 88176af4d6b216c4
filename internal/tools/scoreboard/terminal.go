package scoreboard

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
)

// terminalColours maps the letter of a side or of a derived road's mark to its ANSI colour code.
var terminalColours = map[byte]string{'B': "1;31", 'P': "1;34", 'T': "1;32", 'r': "1;31", 'b': "1;34", '.': "2"}

func (s Scoreboard) paint(letter byte, text string) string {
	if !s.InColour {
		return text
	}
	return "\x1b[" + terminalColours[letter] + "m" + text + "\x1b[0m"
}

// Text returns the roads for a terminal. Each cell is two characters wide.
func (s Scoreboard) Text() string {
	var parts []string
	for i, shoe := range s.Shoes {
		board := roads.Draw(shoe.Rounds)
		bead := func(r roads.Round) string { return s.paint(byte(r.Winner), string(r.Winner)) + " " }
		parts = append(parts, s.heading(i)+"\n", "Bead Road\n"+grid(s, board.Bead, bead), "Big Road\n"+grid(s, board.Big, s.ring))
		for road, marks := range derivedRoads(board) {
			parts = append(parts, derivedNames[road]+"\n"+grid(s, marks, func(c roads.Colour) string { return s.mark(road, c) }))
		}
		var asks strings.Builder
		for _, side := range askedSides {
			marks := roads.Ask(shoe.Rounds, side)
			fmt.Fprintf(&asks, "Ask %s: %s\n", sideNames[side], strings.TrimSpace(s.mark(0, marks[0])+s.mark(1, marks[1])+s.mark(2, marks[2])))
		}
		parts = append(parts, asks.String())
	}
	return strings.Join(parts, "\n")
}

var sideNames = map[baccarat.Side]string{baccarat.Banker: "Banker", baccarat.Player: "Player"}

// ring formats a cell of the Big Road: the winner's letter, followed by the number of ties, or + for more than nine.
func (s Scoreboard) ring(r roads.Ring) string {
	ties := " "
	if r.Ties > 9 {
		ties = s.paint('T', "+")
	} else if r.Ties > 0 {
		ties = s.paint('T', fmt.Sprint(r.Ties))
	}
	return s.paint(byte(r.Winner), string(r.Winner)) + ties
}

// mark formats a cell of a derived road. In colour it is that road's shape, and otherwise it is the letter r or b.
func (s Scoreboard) mark(road int, colour roads.Colour) string {
	if !s.InColour || colour == roads.None {
		return s.paint(byte(colour), string(colour)) + " "
	}
	return s.paint(byte(colour), derivedShapes[road]) + " "
}

var derivedShapes = [...]string{"○", "●", "/"}

func grid[Mark any](s Scoreboard, road roads.Road[Mark], cell func(Mark) string) string {
	if len(road) == 0 {
		return "(not started)\n"
	}
	cells := make([][roads.Rows]string, road.Columns())
	for _, c := range road {
		cells[c.Column][c.Row] = cell(c.Mark)
	}
	var text strings.Builder
	for row := range roads.Rows {
		var line strings.Builder
		for _, column := range cells {
			line.WriteString(cmp.Or(column[row], s.paint('.', ".")+" "))
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}
