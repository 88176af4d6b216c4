package scorecard

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// entry is a row of a table or an element of JSON, with its cells sorted by role. It is usually one round.
type entry struct {
	line  int
	cells [roleCount]string
	at    instant
	// isBoundary is true if the entry is not a round, but marks the start of a shoe.
	isBoundary bool
	// startsList is true for a boundary that comes only from the start of a JSON list, and not from anything written in it.
	startsList bool
}

// set stores a cell under its role. The cards of one hand can come from several cells, and are joined. For any other role,
// the last cell that is not empty counts.
func (e *entry) set(itsRole role, cell string) {
	// A column such as "Status" can say that a round is void.
	if itsRole == ignored && titleWords[fold(cell)] == voided {
		itsRole = voided
		cell = "true"
	}
	if itsRole == playersCards || itsRole == bankersCards {
		cell = strings.TrimSpace(e.cells[itsRole] + " " + cell)
	}
	if itsRole != result {
		cell = clipped(cell)
	}
	e.cells[itsRole] = cmp.Or(cell, e.cells[itsRole])
}

// isBlank reports whether the entry has no result, cards or totals.
func (e *entry) isBlank() bool {
	return e.cells[result]+strings.Join(e.cells[playersCards:playersPair], "") == ""
}

func (e *entry) isVoid() bool {
	return isYes(e.cells[voided]) || e.cells[result] != "" && titleWords[fold(e.cells[result])] == voided
}

// number returns the round's number, or 0 if it has none. It also finds the 17 in "main.17", "#17", "17." and "17.0".
func (e *entry) number() int {
	if e.cells[roundNumber] == "" {
		return 0
	}
	cell := strings.TrimSuffix(strings.TrimSuffix(fold(e.cells[roundNumber]), ".0"), ".")
	n, _ := strconv.Atoi(cell[strings.LastIndexAny(cell, ".# ")+1:])
	return n
}

// roundsOf returns the rounds of an entry. That is normally one, none for a void round, and several for a run such as BBPT.
func (r *reader) roundsOf(e entry) []roads.Round {
	if e.isVoid() || r.isMarked(e, voided) {
		r.note("line %d: the round is void, and leaves no mark", e.line)
		return nil
	}
	rounds := r.resultsIn(e.line, e.cells[result])
	if e.cells[playersCards]+e.cells[bankersCards]+e.cells[playersTotal]+e.cells[bankersTotal] != "" {
		round, err := roundOfHands(e, rounds)
		if err != nil {
			r.refuse(e.line, "%s", err)
		}
		rounds = []roads.Round{round}
	}
	if len(rounds) == 0 {
		r.note("line %d: %.24q is no round", e.line, e.cells[result])
	}
	r.addMarks(e, rounds)
	return rounds
}

// resultsIn returns a round for each result that is written in a cell.
func (r *reader) resultsIn(line int, cell string) (rounds []roads.Round) {
	r.noteStar(line, cell)
	for _, token := range tokensIn(fold(cell)) {
		if r.options.SkipNumbers && isNumber(token) && r.meaningsOf(token) == nil {
			r.used.skipNumbers = true
			continue
		}
		for _, means := range r.consume(line, token) {
			if means.isResult() {
				rounds = append(rounds, resultOnly(means))
			} else if means == newShoe {
				r.refuse(line, "a shoe cannot start in the middle of a cell")
			}
		}
	}
	return rounds
}
