package roads

import "bytes"

// Rows is the height of every road.
const Rows = 6

// Cell is a mark and its place, counted from 0 at the top left.
type Cell[Mark any] struct {
	Column, Row int
	Mark        Mark
}

// Road is the marks of one road, oldest first.
type Road[Mark any] []Cell[Mark]

// Columns returns the road's width.
func (r Road[Mark]) Columns() int {
	columns := 0
	for _, cell := range r {
		columns = max(columns, cell.Column+1)
	}
	return columns
}

// Text returns the road's rows, with one letter for each mark and a dot for each empty cell.
func (r Road[Mark]) Text(letter func(Mark) byte) [Rows]string {
	var rows [Rows]string
	for row := range rows {
		line := bytes.Repeat([]byte{'.'}, r.Columns())
		for _, cell := range r {
			if cell.Row == row {
				line[cell.Column] = letter(cell.Mark)
			}
		}
		rows[row] = string(line)
	}
	return rows
}

type place struct{ column, row int }

// layOut runs each streak down a column. At the bottom or at a taken cell it turns right, and then keeps going right.
func layOut[Mark any](marks []Mark, sameStreak func(a, b Mark) bool) Road[Mark] {
	road := make(Road[Mark], len(marks))
	taken := make(map[place]bool, len(marks))
	var at place
	var top int
	var turned bool
	for i, mark := range marks {
		switch {
		case i == 0 || !sameStreak(marks[i-1], mark):
			for taken[place{top, 0}] {
				top++
			}
			at, turned = place{top, 0}, false
		case turned || at.row == Rows-1 || taken[place{at.column, at.row + 1}]:
			at.column++
			turned = true
		default:
			at.row++
		}
		taken[at] = true
		road[i] = Cell[Mark]{Column: at.column, Row: at.row, Mark: mark}
	}
	return road
}
