package scorecard

import (
	"fmt"
	"unicode"
)

// These limits bound the time and memory that reading a file can take. docs/reference/roads.md lists them.
const (
	mostLines  = 200_000
	mostRounds = 1_000_000
	mostShoes  = 50_000
	// mostColumns is the column limit of common spreadsheets. It also limits the fields of one round in JSON.
	mostColumns = 16_384
	// mostCells limits a table's columns times its rows.
	mostCells = 8_000_000
	// The column titles are looked for only in the first mostTitleRows rows, and in about the first largestHead bytes.
	mostTitleRows = 30
	largestHead   = 256 << 10
	// mostTokens limits the tokens on one line. It leaves room for the most rounds that a file can have.
	mostTokens = 3 * mostRounds
	// A file with more than mostControls control characters is taken for a binary file, such as a picture or a PDF.
	mostControls   = 1000
	mostJSONValues = 1_500_000
	deepestJSON    = 32
	// longestName is the number of characters that are kept of a title, a name or any other cell except the result.
	longestName = 200
	// mostMessages is the number of problems after which reading stops, and also the number of notes that are kept.
	mostMessages = 1000
)

// refuseSize refuses a file that has more of something than its limit, and stops the reading.
func (r *reader) refuseSize(line, limit int, things string) {
	r.refuse(line, "the file has more than %d %s: split it", limit, things)
	r.hasStopped = true
}

func isBinary(text []byte) bool {
	const escape = 0x1b
	var controls int
	for _, character := range text {
		if character < ' ' && character != escape && !unicode.IsSpace(rune(character)) {
			controls++
		}
	}
	return controls > mostControls
}

// clipped cuts a text to [longestName] characters.
func clipped(name string) string {
	if len(name) <= longestName {
		return name
	}
	return fmt.Sprintf("%.*s", longestName, name)
}
