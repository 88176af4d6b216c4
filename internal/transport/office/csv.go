package office

import (
	"encoding/csv"
	"fmt"
	"math"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
)

// csvFile is a table to download, in the style that the visitor has asked for.
type csvFile struct {
	name        string
	separator   rune
	decimalMark string
	rows        [][]string
	// more, if it is set, adds further rows while the file is being sent. It is for a file that is too large to hold in memory.
	more func(add func(cells ...string)) error
}

// newCSV returns a file that has only its headings. Semicolons come with decimal commas, as spreadsheets expect them in most
// of Europe.
func (v visit) newCSV(name string, headings ...string) (*csvFile, error) {
	file := &csvFile{name: name, rows: [][]string{headings}}
	switch v.FormValue("separator") {
	case "", "comma":
		file.separator = ','
		file.decimalMark = "."
	case "semicolon":
		file.separator = ';'
		file.decimalMark = ","
	default:
		return nil, refusal.Invalid("malformed", "A file's separator is comma or semicolon.")
	}
	return file, nil
}

func (f *csvFile) add(cells ...string) { f.rows = append(f.rows, cells) }

// amount returns the cell for an amount of money.
func (f *csvFile) amount(amount fmt.Stringer) string {
	return strings.Replace(amount.String(), ".", f.decimalMark, 1)
}

// ratio returns the cell for an RTP, which is empty if the RTP is NaN.
func (f *csvFile) ratio(ratio float64) string {
	if math.IsNaN(ratio) {
		return ""
	}
	return strings.Replace(strconv.FormatFloat(ratio, 'f', 6, 64), ".", f.decimalMark, 1)
}

// formulaStart matches a sign that starts a formula, at any place where a cell could begin. That includes the places after
// a comma or semicolon, because a spreadsheet that expects the other separator splits the line there.
var formulaStart = regexp.MustCompile(`(^|[,;])([\s"]*[-=+@－＝＋＠])`)

// asText returns the cell for text that someone has typed. An apostrophe keeps a spreadsheet from running it as a formula.
// Text that starts with an apostrophe gets a second, so a program can always remove the first.
func asText(typed string) string {
	if strings.HasPrefix(typed, "'") {
		typed = "'" + typed
	}
	return formulaStart.ReplaceAllString(typed, "$1'$2")
}

func (f *csvFile) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", f.name))
	// The byte order mark makes Excel read the file as UTF-8. A failed write means that the visitor has gone.
	_, _ = w.Write([]byte("\ufeff"))
	writer := csv.NewWriter(w)
	writer.Comma = f.separator
	_ = writer.WriteAll(f.rows)
	if f.more != nil && f.more(func(cells ...string) { _ = writer.Write(cells) }) != nil {
		// The download must fail, or it would pass for the whole file.
		panic(http.ErrAbortHandler)
	}
	writer.Flush()
}
