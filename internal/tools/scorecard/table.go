package scorecard

import (
	"slices"
	"strconv"
)

// readTitledTable reads the file if it is a table with column titles, and reports whether it is.
func (r *reader) readTitledTable(lines []string) bool {
	for sheet := range sheetsIn(lines) {
		// Check the first rows before parsing the whole file with this separator.
		if _, readBody := r.findTitles(sheet.head()); readBody == nil {
			continue
		}
		rows := sheet.all()
		i, readBody := r.findTitles(rows)
		if readBody == nil {
			continue
		}
		titles, body := rows[i].asTitles(), rows[i+1:]
		if r.admitsTable(titles, body) {
			r.skipTitles(rows[:i])
			readBody(titles, r.rolesOf(titles.cells), body)
		}
		return true
	}
	return false
}

// bodyReader reads the rows under a table's titles.
type bodyReader func(titles row, columns []role, body []row)

// findTitles returns the index of the row with the column titles, and the function that reads the rows below it.
// That function is nil if there is no such row.
func (r *reader) findTitles(rows []row) (int, bodyReader) {
	for i := 0; i < min(len(rows)-1, mostTitleRows) && !r.fillsNumberedColumn(rows[i]); i++ {
		titles := rows[i].asTitles()
		if readBody := r.formOf(titles, r.rolesOf(titles.cells), rows[i+1:]); readBody != nil {
			return i, readBody
		}
	}
	return 0, nil
}

// formOf returns the function that reads a table with these titles, or nil if the row is not titles after all.
func (r *reader) formOf(titles row, columns []role, body []row) bodyReader {
	switch {
	case len(titles.filled()) < 2 || r.isTotalsLine(titles.String()):
	case r.options.Column == "" && r.hasSideColumns(titles, columns, body[0]):
		return r.readSideColumns
	case r.hasResults(columns, body[0]):
		return r.readRows
	case !slices.Contains(columns, result) && countOf(columns, shoeName) > 1:
		return r.readShoeColumns
	case r.options.Column == "" && r.hasUnknownTitles(titles, body):
		return func(row, []role, []row) {
			r.refuse(titles.line, "more than one column has results, and no title tells which counts: choose it with --column")
		}
	}
	return nil
}

// admitsTable reports whether reading can go on. It refuses a table with too many cells, counting every row as wide as first.
func (r *reader) admitsTable(first row, body []row) bool {
	if len(body) > mostCells/len(first.cells) {
		r.refuseSize(first.line, mostCells, "cells")
	}
	return !r.hasStopped
}

// fillsNumberedColumn reports whether --column is a number and the row holds data and not titles. Without this test,
// --column 4 would take a cell with the value 4 for the title of the chosen column.
func (r *reader) fillsNumberedColumn(each row) bool {
	chosen, _ := strconv.Atoi(r.options.Column)
	if chosen < 1 || chosen > len(each.cells) {
		return false
	}
	isWord := func(cell string) bool { return cell != "" && !isDigit(rune(cell[0])) }
	return r.isOneResult(each.cell(chosen-1)) || !slices.ContainsFunc(each.cells, isWord)
}

func countOf(columns []role, wanted role) int {
	return countFunc(columns, func(itsRole role) bool { return itsRole == wanted })
}

// rolesOf returns the role of each column. A side's cards or total count only if the other side has such a column too,
// because a lone column "player" holds people's names.
func (r *reader) rolesOf(titles []string) (columns []role) {
	var isPresent [roleCount]bool
	for _, title := range titles {
		itsRole := r.roleOf(title)
		columns = append(columns, itsRole)
		isPresent[itsRole] = true
	}
	for i, itsRole := range columns {
		if other, isHand := otherSide[itsRole]; isHand && !isPresent[other] {
			columns[i] = ignored
		}
	}
	return columns
}

// otherSide maps the role of one side's cards or total to the same role of the other side.
var otherSide = map[role]role{
	playersCards: bankersCards, bankersCards: playersCards,
	playersTotal: bankersTotal, bankersTotal: playersTotal,
}

// hasResults reports whether columns are the titles of a table of results or hands, whose first row is first.
// It is false for a line of results that only looks like titles, such as "Player,Banker".
func (r *reader) hasResults(columns []role, first row) bool {
	if slices.Contains(columns, result) {
		return !slices.Contains(r.rolesOf(first.cells), result)
	}
	i := slices.IndexFunc(columns, func(itsRole role) bool { return itsRole == playersCards || itsRole == playersTotal })
	return i >= 0 && first.cell(i) != "" && !r.isOneResult(first.cell(i))
}

// hasUnknownTitles reports whether a table has several columns of results under titles that do not say which one counts,
// such as "My bet,What came". Such a table must not be read as a list.
func (r *reader) hasUnknownTitles(titles row, body []row) bool {
	withResults := slices.DeleteFunc(slices.Clone(body[0].cells), func(cell string) bool { return !r.isOneResult(cell) })
	differs := func(each row) bool { return len(each.cells) != len(titles.cells) }
	return len(withResults) > 1 && r.isTitle(tokensIn(fold(titles.String()))) && !slices.ContainsFunc(body, differs)
}

// isOneResult reports whether a cell holds exactly one result, and otherwise only filler words, as "Banker wins" does.
func (r *reader) isOneResult(cell string) bool {
	var results []meaning
	for _, token := range tokensIn(fold(cell)) {
		meanings := r.meaningsOf(token)
		if meanings == nil {
			return false
		}
		results = append(results, slices.DeleteFunc(meanings, func(m meaning) bool { return m == filler })...)
	}
	return len(results) == 1 && results[0].isResult()
}

// skipTitles notes that the rows above a table's column titles are left out. It refuses a row that looks like results.
func (r *reader) skipTitles(rows []row) {
	for _, title := range rows {
		tokens := tokensIn(fold(title.String()))
		isOtherWord := func(token string) bool { return r.meaningsOf(token) == nil && !isNumber(token) }
		if slices.ContainsFunc(tokens, r.spellsResults) && !slices.ContainsFunc(tokens, isOtherWord) {
			r.refuse(title.line, "these look like results above the table's titles: if they are not, use --skip %d", title.line)
		}
		r.note("line %d is taken for a title: %.60q", title.line, title)
	}
}

// readRows reads a table that has one round in each row.
func (r *reader) readRows(titles row, columns []role, body []row) {
	r.chooseResultColumn(titles, columns, body)
	r.noteUnusedColumns(titles, columns)
	entries := make([]*entry, 0, len(body))
	for _, each := range body {
		if r.hasStopped {
			return
		}
		e := entry{line: each.line, at: instantOf(titles.cells, each.cells)}
		for i, itsRole := range columns {
			e.set(itsRole, each.cell(i))
		}
		switch {
		case slices.Equal(each.cells, titles.cells):
			// The titles are repeated, as on each page of a printout.
		case isComment(each.cells[0]) && e.isBlank():
			r.note("line %d is taken for a comment: %.60q", each.line, each)
		case r.isShoeBoundary(each.String()) && (e.isBlank() || r.isShoeBoundary(e.cells[result])):
			entries = append(entries, new(shoeBoundary(each.line, each.String())))
		case e.isBlank() && !e.isVoid():
			r.refuse(each.line, "it has no result: if it is no round, use --skip %d", each.line)
		case slices.ContainsFunc(each.cells[min(len(columns), len(each.cells)):], r.isOneResult):
			r.refuse(each.line, "it has more cells than there are titles: mend it, or use --skip %d", each.line)
		default:
			entries = append(entries, &e)
		}
	}
	r.readEntries(entries)
}

func (r *reader) noteUnusedColumns(titles row, columns []role) {
	for i, title := range titles.cells {
		if columns[i] == ignored {
			r.leaveUnused(title)
		}
	}
	r.noteUnused("columns")
}

// chooseResultColumn handles a table with several columns titled as results. It ignores one that names no side, such as
// a "Result" of "won" and "lost" beside a "Winner". If several remain, it refuses the table.
func (r *reader) chooseResultColumn(titles row, columns []role, body []row) {
	left := countOf(columns, result)
	for i := range columns {
		hasSide := func(each row) bool { return r.isOneResult(each.cell(i)) }
		if columns[i] == result && left > 1 && !slices.ContainsFunc(body, hasSide) {
			columns[i] = ignored
			left--
		}
	}
	if left > 1 {
		r.refuse(titles.line, "more than one column has results: choose one with --column")
	}
}

// readShoeColumns reads a table that has one shoe in each column, with titles such as "Shoe 1,Shoe 2".
func (r *reader) readShoeColumns(titles row, columns []role, body []row) {
	for i, itsRole := range columns {
		if itsRole != shoeName {
			r.leaveUnused(titles.cells[i])
			continue
		}
		shoe := Shoe{Name: titles.cells[i]}
		for _, each := range body {
			shoe.Rounds = append(shoe.Rounds, r.resultsIn(each.line, each.cell(i))...)
		}
		r.Shoes = append(r.Shoes, shoe)
	}
	r.noteUnused("columns")
}
