package scorecard

import (
	"slices"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// hasSideColumns reports whether a table has the columns Banker, Player and Tie, with a tick under the winner of each round.
// first is the row after the titles.
func (r *reader) hasSideColumns(titles row, columns []role, first row) bool {
	var sides []roads.Round
	for _, title := range titles.cells {
		if r.isOneResult(title) {
			sides = append(sides, newReader(r.options).resultsIn(0, title)...)
		}
	}
	isRow := len(first.cells) == len(titles.cells) && countFunc(first.cells, r.isOneResult) <= 1
	areAll := len(sides) == 3 && sides[0] != sides[1] && sides[1] != sides[2] && sides[0] != sides[2]
	return areAll && isRow && !slices.Contains(columns, result)
}

func countFunc[Item any](items []Item, counts func(Item) bool) (count int) {
	for _, item := range items {
		if counts(item) {
			count++
		}
	}
	return count
}

// readSideColumns reads such a table. Every row must have exactly one tick.
func (r *reader) readSideColumns(titles row, columns []role, body []row) {
	isSide := make([]bool, len(columns))
	for i, title := range titles.cells {
		isSide[i] = r.isOneResult(title)
		if !isSide[i] && columns[i] == ignored {
			r.leaveUnused(title)
		}
	}
	r.noteUnused("columns")
	var entries []*entry
	for _, each := range body {
		e := entry{line: each.line, at: instantOf(titles.cells, each.cells)}
		ticks := 0
		isUnreadable := false
		for i, title := range titles.cells {
			switch cell := each.cell(i); {
			case !isSide[i]:
				e.set(columns[i], cell)
			case isYes(cell) || r.isOneResult(cell) && fold(cell)[0] == fold(title)[0]:
				e.cells[result] = title
				ticks++
			case !isNo(cell):
				isUnreadable = true
			}
		}
		entries = append(entries, &e)
		if ticks != 1 || isUnreadable {
			r.refuse(each.line, "a round needs one mark, such as x or 1, under its winner: if it is no round, use --skip %d", each.line)
		}
	}
	r.readEntries(entries)
}

// readBigRoad reads a sheet that is laid out as a Big Road, with one streak in each column, and reports whether the file is one.
// It refuses the sheet unless --grid confirms that it is read by columns.
func (r *reader) readBigRoad(lines []string) bool {
	isOtherwiseSettled := r.options.Shoes != "" || r.options.Column != ""
	if r.options.Grid == "rows" || r.options.Grid == "" && isOtherwiseSettled {
		return false
	}
	for sheet := range sheetsIn(lines) {
		rows := sheet.rows(roads.Rows + 1)
		if !r.looksLikeBigRoad(rows) || r.hasSideColumns(rows[0], nil, rows[1]) {
			continue
		}
		if r.options.Grid == "" {
			r.refuse(rows[0].line, "this can be a Big Road, which is read downwards: give --grid columns or --grid rows")
		}
		r.used.grid = true
		var shoe Shoe
		for column, top := range rows[0].cells {
			for _, each := range rows {
				if cell := each.cell(column); cell != "" && fold(cell) != fold(top) {
					r.refuse(each.line, "a streak that bends, or a tie, has no sure place in the order: write the results as a list")
				}
				shoe.Rounds = append(shoe.Rounds, r.resultsIn(each.line, each.cell(column))...)
			}
		}
		r.Shoes = append(r.Shoes, shoe)
		return true
	}
	return false
}

// looksLikeBigRoad reports whether rows hold only results, with neighbours in the top row that differ. In addition, either
// some row has a gap, or every column repeats its top cell.
func (r *reader) looksLikeBigRoad(rows []row) bool {
	if len(rows) < 2 || len(rows) > roads.Rows {
		return false
	}
	top := rows[0].filled()
	hasGap, allMatch := false, true
	for _, each := range rows {
		filled := each.filled()
		if countFunc(filled, r.isOneResult) < len(filled) {
			return false
		}
		hasGap = hasGap || !slices.Equal(filled, each.cells[:len(filled)])
		for column, cell := range each.cells {
			allMatch = allMatch && (cell == "" || cell == rows[0].cell(column))
		}
	}
	return len(top) > 2 && len(slices.Compact(slices.Clone(top))) == len(top) && (hasGap || allMatch)
}
