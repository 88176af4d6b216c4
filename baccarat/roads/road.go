package roads

import "bytes"

// Rows is the height of every road.
const Rows = 6

// Cell is a mark with its position on the grid. Column and Row count from 0 at the top left.
type Cell[Mark any] struct {
	Column, Row int
	Mark        Mark
}

// Road is the cells of one road that have a mark, oldest first.
type Road[Mark any] []Cell[Mark]

// Columns returns the number of columns up to the road's rightmost mark.
func (r Road[Mark]) Columns() int {
	columns := 0
	for _, cell := range r {
		columns = max(columns, cell.Column+1)
	}
	return columns
}

// Text draws the road as lines of text, with letter(mark) for each mark and a dot for each empty cell.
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

// layOut puts marks on the grid. Each streak starts in the first free cell of the top row and runs down. If it meets
// the bottom or an occupied cell, it turns right and stays in that row, which players call a dragon tail.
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
			at = place{top, 0}
			turned = false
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
