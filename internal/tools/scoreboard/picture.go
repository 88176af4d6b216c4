package scoreboard

import (
	"fmt"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
	"github.com/sabot-games/sabot/internal/base/svg"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

const (
	margin, caption = 16.0, 24.0
	large, small    = 24.0, 12.0 // the size of a cell on the Bead and Big roads, and on the derived roads
	shoeHeight      = 2*margin + 4*caption + roads.Rows*(2*large+small)
	// mostDrawn is the most rounds in one picture, which keeps it small enough for a browser to open.
	mostDrawn = 20_000
	// usualShoe is the least that a shoe counts towards mostDrawn, because even a short one gets full-size grids.
	usualShoe = 80
)

var pictureColours = map[byte]string{'B': "#c4161f", 'P': "#1a56b8", 'T': "#13854a", 'r': "#c4161f", 'b': "#1a56b8"}

func filled(letter byte) string { return fmt.Sprintf(`fill="%s"`, pictureColours[letter]) }

func stroked(letter byte, width float64) string {
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%g"`, pictureColours[letter], width)
}

// canvas draws the roads' marks. Each method takes the centre of a cell.
type canvas struct{ *svg.Picture }

// Picture returns the roads as SVG, one shoe under the other.
func (s Scoreboard) Picture() (string, error) {
	boards := make([]roads.Board, len(s.Shoes))
	rounds := 0
	width := 36 * large
	for i, shoe := range s.Shoes {
		rounds += max(len(shoe.Rounds), usualShoe)
		if rounds > mostDrawn {
			return "", fmt.Errorf("a picture holds %d rounds, or %d shoes: choose one with --shoe", mostDrawn, mostDrawn/usualShoe)
		}
		boards[i] = roads.Draw(shoe.Rounds)
		width = max(width, large*float64(boards[i].Big.Columns()), large*float64(boards[i].Bead.Columns()+8))
		for _, road := range derivedRoads(boards[i]) {
			width = max(width, 3*small*float64(road.Columns()+1))
		}
	}
	c := canvas{svg.New(width+2*margin, shoeHeight*float64(len(boards)), "The roads of baccarat")}
	for i, board := range boards {
		y := shoeHeight*float64(i) + margin + caption
		c.Text(margin, y-8, `font-size="15" font-weight="bold"`, s.heading(i))
		drawRoad(c, "Bead Road", margin, y+caption, width-8*large, large, board.Bead, c.bead)
		c.asks(margin+width-7*large, y+caption, s.Shoes[i].Rounds)
		y += 2*caption + roads.Rows*large
		drawRoad(c, "Big Road", margin, y, width, large, board.Big, c.ring)
		// The three derived roads share one row.
		for road, marks := range derivedRoads(board) {
			mark := func(x, y float64, colour roads.Colour) { c.mark(x, y, small, road, colour) }
			left := margin + float64(road)*(width+small)/3
			drawRoad(c, derivedNames[road], left, y+caption+roads.Rows*large, (width-2*small)/3, small, marks, mark)
		}
	}
	return c.String(), nil
}

// drawRoad draws a road's name and grid, and calls draw with the centre of each cell that has a mark.
func drawRoad[Mark any](c canvas, name string, left, top, width, cell float64, road roads.Road[Mark], draw func(x, y float64, mark Mark)) {
	const ruled = `stroke="#d8dde3"`
	columns := int(width / cell)
	c.Text(left, top-6, `font-size="12"`, name)
	for column := range columns + 1 {
		c.Line(ruled, left+cell*float64(column), top, left+cell*float64(column), top+cell*roads.Rows)
	}
	for row := range roads.Rows + 1 {
		c.Line(ruled, left, top+cell*float64(row), left+cell*float64(columns), top+cell*float64(row))
	}
	for _, at := range road {
		draw(left+cell*(float64(at.Column)+0.5), top+cell*(float64(at.Row)+0.5), at.Mark)
	}
}

func (c canvas) bead(x, y float64, r roads.Round) {
	label := fmt.Sprint(r.Total)
	if r.Total == scorecard.UnknownTotal {
		label = string(r.Winner)
	}
	c.Circle(x, y, 10.5, filled(byte(r.Winner)))
	c.Text(x, y+4.5, `font-size="13" font-weight="bold" text-anchor="middle" fill="#fff"`, label)
	c.extras(x, y, r)
}

func (c canvas) ring(x, y float64, r roads.Ring) {
	if r.Winner != baccarat.Tie {
		c.Circle(x, y, 8.5, stroked(byte(r.Winner), 3))
	}
	if r.Ties > 0 {
		c.Line(stroked('T', 2.5), x-9, y+9, x+9, y-9)
	}
	if r.Ties > 1 {
		c.Text(x, y+4, `font-size="11" font-weight="bold" text-anchor="middle" stroke="#fff" stroke-width="3" paint-order="stroke"`,
			fmt.Sprint(r.Ties))
	}
	c.extras(x, y, r.Round)
}

// extras draws a dot for each pair and a diamond for a natural, in the same corners as on the players' page.
func (c canvas) extras(x, y float64, r roads.Round) {
	if r.PlayerPair {
		c.Circle(x+8, y-8, 3.5, filled('P')+` stroke="#fff"`)
	}
	if r.BankerPair {
		c.Circle(x+8, y+8, 3.5, filled('B')+` stroke="#fff"`)
	}
	if r.Natural {
		c.Line(`fill="#e8a900" stroke="#fff"`, x-12, y-8, x-8, y-12, x-4, y-8, x-8, y-4, x-12, y-8)
	}
}

// mark draws a derived road's mark: a ring on road 0 (Big Eye), a disc on road 1 (Small) and a slash on road 2 (Cockroach).
func (c canvas) mark(x, y, cell float64, road int, colour roads.Colour) {
	radius := cell / 3
	switch {
	case colour == roads.None:
	case road == 0:
		c.Circle(x, y, radius, stroked(byte(colour), cell/7))
	case road == 1:
		c.Circle(x, y, radius+0.5, filled(byte(colour)))
	default:
		c.Line(stroked(byte(colour), cell/6), x-radius, y+radius, x+radius, y-radius)
	}
}

// asks draws the marks that the derived roads would get if Banker, or Player, won the next round.
func (c canvas) asks(left, top float64, rounds []roads.Round) {
	for i, side := range askedSides {
		y := top + large*(0.5+1.5*float64(i))
		c.Text(left, y+4, `font-size="13" font-weight="bold" `+filled(byte(side)), "Ask "+sideNames[side])
		for road, colour := range roads.Ask(rounds, side) {
			c.mark(left+large*(4.3+float64(road)), y, 20, road, colour)
		}
	}
}
