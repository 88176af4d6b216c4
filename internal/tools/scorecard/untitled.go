package scorecard

import (
	"slices"
	"strconv"
	"strings"
)

// readUntitledTable reads a table in which no title names the results, and reports whether the file is one. The results must
// be in the column that --column numbers, or else in the only column that has any.
func (r *reader) readUntitledTable(lines []string) bool {
	for sheet := range sheetsIn(lines) {
		hasResult := func(each row) bool { return slices.ContainsFunc(each.cells, r.isOneResult) }
		if !slices.ContainsFunc(sheet.head(), hasResult) {
			continue
		}
		rows := sheet.all()
		column, first := r.findResults(rows)
		if column < 0 || first > mostTitleRows || len(rows[first].cells) < 2 {
			continue
		}
		body := rows[first:]
		if !r.admitsTable(body[0], body) {
			return true
		}
		columns := r.rolesAbove(rows, first)
		columns[column] = result
		for i := range columns {
			if columns[i] == ignored && countsRounds(body, i) {
				columns[i] = roundNumber
				break
			}
		}
		r.used.column = true
		r.skipTitles(rows[:first])
		r.note("the results are taken from column %d", column+1)
		r.readRows(row{}, columns, body)
		return true
	}
	return false
}

// rolesAbove returns the roles that the row above the first round gives to the columns. Only shoes, tables and yes-or-no
// marks are taken from it.
func (r *reader) rolesAbove(rows []row, first int) []role {
	columns := make([]role, len(rows[first].cells))
	if first == 0 || len(rows[first-1].cells) != len(columns) {
		return columns
	}
	titles := rows[first-1]
	for i, itsRole := range r.rolesOf(titles.cells) {
		// "Table 4" and "Shoe 2" are headings of the whole sheet.
		isHeading := strings.ContainsFunc(titles.cells[i], isDigit) || len(titles.filled()) < len(columns)
		if (itsRole == tableName || itsRole == shoeName || markWords[itsRole] != ignored) && !isHeading {
			columns[i] = itsRole
		}
	}
	return columns
}

// findResults returns the index of the column with the results, and of their first row. column is -1 if there is none.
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
