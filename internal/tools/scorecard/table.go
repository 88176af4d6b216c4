package scorecard

import (
	"slices"
	"strconv"
)

// readTitledTable reports whether the file is a table whose columns have titles.
func (r *reader) readTitledTable(lines []string) bool {
	for sheet := range sheetsIn(lines) {
		if _, readBody := r.findTitles(sheet.head()); readBody == nil {
			continue
		}
		rows := sheet.all()
		if i, readBody := r.findTitles(rows); readBody != nil {
			if titles, body := rows[i].asTitles(), rows[i+1:]; r.admitsTable(titles, body) {
				r.skipTitles(rows[:i])
				readBody(titles, r.rolesOf(titles.cells), body)
			}
			return true
		}
	}
	return false
}

// bodyReader reads the rows under a table's titles.
type bodyReader func(titles row, columns []role, body []row)

// findTitles returns the index of the row with the columns' titles and how to read on, or nil if there is no such row.
func (r *reader) findTitles(rows []row) (int, bodyReader) {
	for i := 0; i < min(len(rows)-1, mostTitleRows) && !r.fillsNumberedColumn(rows[i]); i++ {
		titles := rows[i].asTitles()
		if readBody := r.formOf(titles, r.rolesOf(titles.cells), rows[i+1:]); readBody != nil {
			return i, readBody
		}
	}
	return 0, nil
}

// formOf returns the function that reads a table with these titles, or nil if they are no titles.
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

// admitsTable refuses a table with too many cells. Those that a short row lacks count too.
func (r *reader) admitsTable(first row, body []row) bool {
	if len(body) > mostCells/len(first.cells) {
		r.refuseSize(first.line, mostCells, "cells")
	}
	return !r.hasStopped
}

// fillsNumberedColumn is true of a round's row when --column is a number. A 4 in such a row is no title "4".
func (r *reader) fillsNumberedColumn(each row) bool {
	chosen, _ := strconv.Atoi(r.options.Column)
	if chosen < 1 || chosen > len(each.cells) {
		return false
	}
	isWord := func(cell string) bool { return cell != "" && !isDigit(rune(cell[0])) }
	return r.isOneResult(each.cell(chosen-1)) || !slices.ContainsFunc(each.cells, isWord)
}

func countOf(columns []role, wanted role) int {
	return countFunc(columns, func(own role) bool { return own == wanted })
}

// rolesOf takes a side's column only with the other's, since "player" alone is a person.
func (r *reader) rolesOf(titles []string) (columns []role) {
	var isPresent [roles]bool
	for _, title := range titles {
		own := r.roleOf(title)
		columns, isPresent[own] = append(columns, own), true
	}
	for i, own := range columns {
		if own >= playersCards && own < playersPair && !isPresent[playersCards+((own-playersCards)^1)] {
			columns[i] = ignored
		}
	}
	return columns
}

// hasResults tells the columns' titles from a line of results such as "Player,Banker".
func (r *reader) hasResults(columns []role, first row) bool {
	if slices.Contains(columns, result) {
		return !slices.Contains(r.rolesOf(first.cells), result)
	}
	i := slices.IndexFunc(columns, func(own role) bool { return own == playersCards || own == playersTotal })
	return i >= 0 && first.cell(i) != "" && !r.isOneResult(first.cell(i))
}

// hasUnknownTitles is true of a table such as "My bet,What came", which must not be read as a list.
func (r *reader) hasUnknownTitles(titles row, body []row) bool {
	withResults := slices.DeleteFunc(slices.Clone(body[0].cells), func(cell string) bool { return !r.isOneResult(cell) })
	differs := func(each row) bool { return len(each.cells) != len(titles.cells) }
	return len(withResults) > 1 && r.isTitle(signsIn(fold(titles.String()))) && !slices.ContainsFunc(body, differs)
}

func (r *reader) isOneResult(cell string) bool {
	var results []meaning
	for _, sign := range signsIn(fold(cell)) {
		meanings := r.meaningsOf(sign)
		if meanings == nil {
			return false
		}
		results = append(results, slices.DeleteFunc(meanings, func(m meaning) bool { return m == filler })...)
	}
	return len(results) == 1 && results[0].isResult()
}

func (r *reader) skipTitles(rows []row) {
	for _, title := range rows {
		signs := signsIn(fold(title.String()))
		isOtherWord := func(sign string) bool { return r.meaningsOf(sign) == nil && !isNumber(sign) }
		if slices.ContainsFunc(signs, r.spellsResults) && !slices.ContainsFunc(signs, isOtherWord) {
			r.refuse(title.line, "these look like results above the table's titles: if they are not, use --skip %d", title.line)
		}
		r.note("line %d is taken for a title: %.60q", title.line, title)
	}
}

func (r *reader) readRows(titles row, columns []role, body []row) {
	r.chooseResultColumn(titles, columns, body)
	r.noteUnusedColumns(titles, columns)
	entries := make([]*entry, 0, len(body))
	for _, each := range body {
		if r.hasStopped {
			return
		}
		e := entry{line: each.line, at: instantOf(titles.cells, each.cells)}
		for i, own := range columns {
			e.set(own, each.cell(i))
		}
		switch {
		case slices.Equal(each.cells, titles.cells):
		case isComment(each.cells[0]) && e.isBare():
			r.note("line %d is taken for a comment: %.60q", each.line, each)
		case r.isShoeMark(each.String()) && (e.isBare() || r.isShoeMark(e.cells[result])):
			entries = append(entries, new(shoeMark(each.line, each.String())))
		case e.isBare() && !e.isVoid():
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

// chooseResultColumn sets aside a column such as "Result" with "won" and "lost", where "Winner" has the sides.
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

func (r *reader) readShoeColumns(titles row, columns []role, body []row) {
	for i, own := range columns {
		if own != shoeName {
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
