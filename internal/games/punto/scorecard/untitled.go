package scorecard

import (
	"slices"
	"strconv"
)

// readUntitledTable reports whether the file has one column of results, and nothing like a result beside it.
func (r *reader) readUntitledTable(lines []string) bool {
	for rows := range tablesIn(lines) {
		column, first := r.findResults(rows)
		if column < 0 || first > mostTitleRows || len(rows[first].cells) < 2 {
			continue
		}
		body, columns := rows[first:], make([]role, len(rows[first].cells))
		columns[column] = result
		for i := range columns {
			if i != column && countsRounds(body, i) && !slices.Contains(columns, roundNumber) {
				columns[i] = roundNumber
			}
		}
		r.skipTitles(rows[:first])
		r.note("the results are taken from column %d", column+1)
		r.readRows(row{}, columns, body)
		return true
	}
	return false
}

// findResults returns the column with the results and their first row, or -1.
func (r *reader) findResults(rows []row) (column, first int) {
	chosen, _ := strconv.Atoi(r.options.Column)
	if r.options.Column != "" {
		first = slices.IndexFunc(rows, func(each row) bool { return chosen > 0 && r.isOneResult(each.cell(chosen-1)) })
		if first < 0 {
			return -1, 0
		}
		return chosen - 1, first
	}
	first = slices.IndexFunc(rows, func(each row) bool { return slices.ContainsFunc(each.cells, r.isOneResult) })
	if first < 0 || first == len(rows)-1 {
		return -1, 0
	}
	column = slices.IndexFunc(rows[first].cells, r.isOneResult)
	for _, each := range rows[first:] {
		if len(each.cells) != len(rows[first].cells) {
			return -1, 0
		}
		for i, cell := range each.cells {
			if r.isOneResult(cell) != (i == column) {
				return -1, 0
			}
		}
	}
	return column, first
}

// countsRounds reports whether a column counts up by one, and starts again only from 1.
func countsRounds(rows []row, column int) bool {
	var last int
	for i, each := range rows {
		n, err := strconv.Atoi(each.cell(column))
		if err != nil || i > 0 && n != last+1 && (n != 1 || last == 1) {
			return false
		}
		last = n
	}
	return true
}
