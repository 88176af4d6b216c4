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

func (r row) asTitles() row {
	titles := row{line: r.line}
	for _, cell := range r.cells {
		titles.cells = append(titles.cells, clipped(cell))
	}
	return titles
}

var gap = regexp.MustCompile(`  +`)

// sheet is a file taken as a table with one separator.
type sheet struct {
	text      string
	separator rune
}

// sheetsIn yields the lines once for each way to separate their columns.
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
		if text = gap.ReplaceAllString(text, "\t"); separates(text, '\t') {
			yield(sheet{text, '\t'})
		}
	}
}

// head returns the first rows, which tell a table's form: those that can be titles, and one more.
func (s sheet) head() []row {
	rows, size := s.rows(mostTitleRows+1), 0
	for i, each := range rows {
		if size > largestHead {
			return rows[:i+1]
		}
		size += len(strings.Join(each.cells, ","))
	}
	return rows
}

func (s sheet) all() []row { return s.rows(mostLines) }

// separates reports whether a text has a separator, and no line has more of them than a table can.
func separates(text string, separator rune) bool {
	for line := range strings.Lines(text) {
		if len(line) >= mostColumns && strings.Count(line, string(separator)) >= mostColumns {
			return false
		}
	}
	return strings.ContainsRune(text, separator)
}

func (s sheet) rows(most int) (rows []row) {
	records := csv.NewReader(strings.NewReader(s.text))
	records.Comma, records.FieldsPerRecord, records.TrimLeadingSpace = s.separator, -1, s.separator != '\t'
	for len(rows) < most {
		cells, err := records.Read()
		// Where quotes do not pair up, a quote is just a letter. Otherwise one could swallow the lines after it.
		if _, malformed := errors.AsType[*csv.ParseError](err); malformed {
			return sheet{strings.ReplaceAll(s.text, `"`, "'"), s.separator}.rows(most)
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
	return rows
}
