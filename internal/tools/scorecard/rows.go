package scorecard

import (
	"encoding/csv"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// row is a row of a table that is not empty.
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

// asTitles returns a copy of the row in which each cell is clipped to the length of a title.
func (r row) asTitles() row {
	titles := row{line: r.line}
	for _, cell := range r.cells {
		titles.cells = append(titles.cells, clipped(cell))
	}
	return titles
}

var gap = regexp.MustCompile(`  +`)

// sheet is the file's text, read as a table with one particular separator.
type sheet struct {
	text      string
	separator rune
}

// sheetsIn yields a sheet for each separator that occurs in the file. Runs of two or more spaces are tried last.
func sheetsIn(lines []string) iter.Seq[sheet] {
	return func(yield func(sheet) bool) {
		text := strings.Join(lines, "\n")
		for _, separator := range "\t;,|，" {
			if separates(text, separator) && !yield(sheet{text, separator}) {
				return
			}
		}
		if !strings.Contains(text, "  ") {
			return
		}
		text = gap.ReplaceAllString(text, "\t")
		if separates(text, '\t') {
			yield(sheet{text, '\t'})
		}
	}
}

// head returns the first rows, which are enough to recognise a table's form: those that can hold titles, and one more.
func (s sheet) head() []row {
	rows := s.rows(mostTitleRows + 1)
	size := 0
	for i, each := range rows {
		if size > largestHead {
			return rows[:i+1]
		}
		size += len(strings.Join(each.cells, ","))
	}
	return rows
}

func (s sheet) all() []row { return s.rows(mostLines) }

// separates reports whether text contains the separator, and no line would have more than [mostColumns] columns with it.
func separates(text string, separator rune) bool {
	for line := range strings.Lines(text) {
		if len(line) >= mostColumns && strings.Count(line, string(separator)) >= mostColumns {
			return false
		}
	}
	return strings.ContainsRune(text, separator)
}

// rows parses up to most rows as CSV. It leaves out rows that are empty, that are only a rule such as Markdown's |---|,
// or that --skip has replaced with "#".
func (s sheet) rows(most int) (rows []row) {
	records := csv.NewReader(strings.NewReader(s.text))
	records.Comma = s.separator
	records.FieldsPerRecord = -1
	records.TrimLeadingSpace = s.separator != '\t'
	for len(rows) < most {
		cells, err := records.Read()
		// If the quotes do not pair up, treat them as ordinary characters. Otherwise a stray one could swallow the lines after it.
		if _, malformed := errors.AsType[*csv.ParseError](err); malformed {
			return sheet{strings.ReplaceAll(s.text, `"`, "'"), s.separator}.rows(most)
		}
		if err != nil {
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
	return rows
}
