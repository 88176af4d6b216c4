package scorecard

import (
	"fmt"
	"unicode"
)

// These bound the time and the memory that a file can take. docs/reference/roads.md lists them.
const (
	mostLines  = 200_000
	mostRounds = 1_000_000
	mostShoes  = 50_000
	// mostColumns is what a spreadsheet can have. It also bounds the fields of one round in JSON.
	mostColumns = 16_384
	// mostCells is a table's titles times its rows.
	mostCells = 8_000_000
	// mostTitleRows and largestHead, in bytes, are how far down the titles of the columns are looked for.
	mostTitleRows = 30
	largestHead   = 256 << 10
	// mostSigns is the words, numbers and symbols of one line. A million rounds need fewer.
	mostSigns = 3 * mostRounds
	// mostControls is the control characters beyond which a file is taken for a picture, a PDF or the like.
	mostControls   = 1000
	mostJSONValues = 1_500_000
	deepestJSON    = 32
	// longestName is the characters that are kept of a title, a name or any other cell that is not the result.
	longestName = 200
	// mostRemarks is the problems after which reading stops, and the notes that are kept.
	mostRemarks = 1000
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

func clipped(name string) string {
	if len(name) <= longestName {
		return name
	}
	return fmt.Sprintf("%.*s", longestName, name)
}
