package scorecard

import (
	"encoding/csv"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// row is a line of a table that has something in it.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r row) filled() []string {
	return slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
}

func (r row) String() string { return strings.Join(r.filled(), " ") }

// mostTitleRows is how far down the titles of the columns are looked for.
const mostTitleRows = 30

var gap = regexp.MustCompile(`  +`)

// tablesIn yields the lines as a table, once for each way to separate its columns.
func tablesIn(lines []string) iter.Seq[[]row] {
	return func(yield func([]row) bool) {
		text := strings.Join(lines, "\n")
		for _, separator := range "\t;,|，" {
			if strings.ContainsRune(text, separator) && !yield(rowsOf(text, separator)) {
				return
			}
		}
		if strings.Contains(text, "  ") {
			yield(rowsOf(gap.ReplaceAllString(text, "\t"), '\t'))
		}
	}
}

func rowsOf(text string, separator rune) (rows []row) {
	records := csv.NewReader(strings.NewReader(text))
	records.Comma, records.FieldsPerRecord, records.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := records.Read()
		// Where quotes do not pair up, a quote is just a letter. Otherwise one could swallow the lines after it.
		if _, malformed := errors.AsType[*csv.ParseError](err); malformed {
			return rowsOf(strings.ReplaceAll(text, `"`, "'"), separator)
		} else if err != nil {
			return rows
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		line, _ := records.FieldPos(0)
		if whole := strings.Join(cells, ""); strings.Trim(whole, "-:= ") != "" && whole != "#" {
			rows = append(rows, row{line, cells})
		}
	}
}

// readTitledTable reports whether the file is a table whose columns have titles.
func (r *reader) readTitledTable(lines []string) bool {
	for rows := range tablesIn(lines) {
		for i, titles := range rows[:min(len(rows), mostTitleRows)] {
			columns := r.rolesOf(titles.cells)
			switch body := rows[i+1:]; {
			case len(body) == 0 || len(titles.filled()) < 2 || r.isTotalsLine(titles.String()):
			case r.options.Column == "" && r.hasSideColumns(titles, columns, body[0]):
				r.skipTitles(rows[:i])
				r.readSideColumns(titles, columns, body)
				return true
			case r.hasResults(columns, body[0]):
				r.skipTitles(rows[:i])
				r.readRows(titles, columns, body)
				return true
			case !slices.Contains(columns, result) && countOf(columns, shoeName) > 1:
				r.skipTitles(rows[:i])
				r.readShoeColumns(titles, columns, body)
				return true
			case r.options.Column == "" && r.hasUnknownTitles(titles, body):
				r.refuse(titles.line, "more than one column has results, and no title tells which counts: choose it with --column")
				return true
			}
		}
	}
	return false
}

func countOf(columns []role, wanted role) int {
	return len(slices.DeleteFunc(slices.Clone(columns), func(r role) bool { return r != wanted }))
}

// rolesOf takes a side's column only with the other's, since "player" alone is a person.
func (r *reader) rolesOf(titles []string) (columns []role) {
	for _, title := range titles {
		columns = append(columns, r.roleOf(title))
	}
	for i, own := range columns {
		if own >= playersCards && own < playersPair && !slices.Contains(columns, playersCards+((own-playersCards)^1)) {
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
	var entries []entry
	for _, each := range body {
		e := entry{line: each.line, at: instantOf(titles.cells, each.cells)}
		for i, own := range columns {
			e.set(own, each.cell(i))
		}
		switch {
		case slices.Equal(each.cells, titles.cells):
		case isComment(each.cells[0]) && e.isBare():
			r.note("line %d is taken for a comment: %.60q", each.line, each)
		case r.isShoeMark(each.String()) && (e.isBare() || r.isShoeMark(e.cells[result])):
			entries = append(entries, shoeMark(each.line, each.String()))
		case e.isBare() && !e.isVoid():
			r.refuse(each.line, "it has no result: if it is no round, use --skip %d", each.line)
		case slices.ContainsFunc(each.cells[min(len(columns), len(each.cells)):], r.isOneResult):
			r.refuse(each.line, "it has more cells than there are titles: mend it, or use --skip %d", each.line)
		default:
			entries = append(entries, e)
		}
	}
	r.readEntries(entries)
}

func (r *reader) noteUnusedColumns(titles row, columns []role) {
	var unused []string
	for i, title := range titles.cells {
		if columns[i] == ignored && title != "" {
			unused = append(unused, title)
		}
	}
	if len(unused) > 0 {
		r.note("these columns make no marks: %.100q", strings.Join(unused, ", "))
	}
}

// chooseResultColumn sets aside a column such as "Result" with "won" and "lost", where "Winner" has the sides.
func (r *reader) chooseResultColumn(titles row, columns []role, body []row) {
	for i := range columns {
		hasSide := func(each row) bool { return r.isOneResult(each.cell(i)) }
		if columns[i] == result && countOf(columns, result) > 1 && !slices.ContainsFunc(body, hasSide) {
			columns[i] = ignored
		}
	}
	if countOf(columns, result) > 1 {
		r.refuse(titles.line, "more than one column has results: choose one with --column")
	}
}

func (r *reader) readShoeColumns(titles row, columns []role, body []row) {
	for i, own := range columns {
		if own != shoeName {
			continue
		}
		shoe := Shoe{Name: titles.cells[i]}
		for _, each := range body {
			shoe.Rounds = append(shoe.Rounds, r.resultsIn(each.line, each.cell(i))...)
		}
		r.Shoes = append(r.Shoes, shoe)
	}
}
