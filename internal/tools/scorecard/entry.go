package scorecard

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// entry is a row of a table or an element of JSON.
type entry struct {
	line  int
	cells [roles]string
	at    instant
	// marksShoe is true of an entry that is no round, and stands before a shoe's first.
	marksShoe bool
	// startsList is true of such a mark that stands for the start of a list in JSON.
	startsList bool
}

// set adds a cell. A hand's cards can be spread over several, and of any other role the last counts.
func (e *entry) set(own role, cell string) {
	// A column such as "Status" can say that a round is void.
	if own == ignored && titleWords[fold(cell)] == voided {
		own, cell = voided, "true"
	}
	if own == playersCards || own == bankersCards {
		cell = strings.TrimSpace(e.cells[own] + " " + cell)
	}
	if own != result {
		cell = clipped(cell)
	}
	e.cells[own] = cmp.Or(cell, e.cells[own])
}

func (e *entry) isBare() bool {
	return e.cells[result]+strings.Join(e.cells[playersCards:playersPair], "") == ""
}

func (e *entry) isVoid() bool {
	return isYes(e.cells[voided]) || e.cells[result] != "" && titleWords[fold(e.cells[result])] == voided
}

// number returns the round's number, also from an id such as "main.17", or 0.
func (e *entry) number() int {
	if e.cells[roundNumber] == "" {
		return 0
	}
	cell := strings.TrimSuffix(strings.TrimSuffix(fold(e.cells[roundNumber]), ".0"), ".")
	n, _ := strconv.Atoi(cell[strings.LastIndexAny(cell, ".# ")+1:])
	return n
}

// roundsOf returns an entry's round, or all of them if its result is a run such as BBPT.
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

func (r *reader) resultsIn(line int, cell string) (rounds []roads.Round) {
	r.noteStar(line, cell)
	for _, sign := range signsIn(fold(cell)) {
		if r.options.SkipNumbers && isNumber(sign) && r.meaningsOf(sign) == nil {
			r.used.skipNumbers = true
			continue
		}
		for _, means := range r.use(line, sign) {
			if means.isResult() {
				rounds = append(rounds, resultOnly(means))
			} else if means == newShoe {
				r.refuse(line, "a shoe cannot start in the middle of a cell")
			}
		}
	}
	return rounds
}
