package scorecard

import (
	"cmp"
	"slices"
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
	e.cells[own] = cmp.Or(cell, e.cells[own])
}

func (e *entry) isBare() bool {
	return e.cells[result]+strings.Join(e.cells[playersCards:playersPair], "") == ""
}

func (e *entry) isVoid() bool {
	return isYes(e.cells[voided]) || e.cells[result] != "" && titleWords[fold(e.cells[result])] == voided
}

func isYes(cell string) bool {
	return slices.Contains(strings.Fields("1 true yes y x ja wahr da oui vrai si 是 ✓ ✔"), fold(cell))
}

// number returns the round's number, also from an id such as "main.17", or 0.
func (e *entry) number() int {
	cell := strings.TrimSuffix(strings.TrimSuffix(e.cells[roundNumber], ".0"), ".")
	n, _ := strconv.Atoi(cell[strings.LastIndexAny(cell, ".# ")+1:])
	return n
}

// readEntries sorts entries into shoes: by their shoe's name, by marks, and where their numbers start again.
func (r *reader) readEntries(entries []entry) {
	if r.options.SkipNumbers {
		for i := range entries {
			entries[i].cells[roundNumber] = ""
		}
	}
	if countsDown(entries) {
		r.noteCountdown()
		slices.Reverse(entries)
	}
	// open is the shoe that each name stands for at present, and that shoe's last number.
	type place struct {
		shoe, number int
		isResumed    bool
	}
	open := map[string]*place{}
	var table, shoe, mark string
	for _, e := range entries {
		if e.marksShoe {
			clear(open)
			mark = e.cells[shoeName]
			continue
		}
		// People write a table or a shoe only beside its first round.
		table, shoe = cmp.Or(e.cells[tableName], table), cmp.Or(e.cells[shoeName], shoe)
		name, n := strings.TrimSpace(table+" "+shoe), e.number()
		at := open[name]
		if at == nil || n == 1 && at.number > 1 {
			at = &place{shoe: len(r.Shoes)}
			open[name], r.Shoes, mark = at, append(r.Shoes, Shoe{Name: cmp.Or(name, mark)}), ""
		}
		if at.shoe < len(r.Shoes)-1 && !at.isResumed {
			r.note("line %d: shoe %.40q goes on after another has begun", e.line, name)
			at.isResumed = true
		}
		r.checkNumber(e.line, at.number, n)
		r.clock.see(e.at)
		at.number = cmp.Or(n, at.number)
		r.Shoes[at.shoe].Rounds = append(r.Shoes[at.shoe].Rounds, r.roundsOf(e)...)
	}
}

func countsDown(entries []entry) bool {
	var ups, downs int
	for i := 1; i < len(entries); i++ {
		switch before, n := entries[i-1].number(), entries[i].number(); {
		case before == 0 || n == 0 || entries[i-1].cells[shoeName] != entries[i].cells[shoeName]:
		case n > before:
			ups++
		case n < before:
			downs++
		}
	}
	return downs > ups && !slices.ContainsFunc(entries, func(e entry) bool { return e.marksShoe })
}

func (r *reader) checkNumber(line, last, n int) {
	switch {
	case last == 0 || n == 0 || n == last+1:
	case n > last:
		r.note("line %d: round %d follows round %d, so the roads lack what came between", line, n, last)
	default:
		r.refuse(line, "round %d follows round %d: use --skip %d if it is there twice, or --skip-numbers to keep this order", n, last, line)
	}
}

// roundsOf returns an entry's round, or all of them if its result is a run such as BBPT.
func (r *reader) roundsOf(e entry) []roads.Round {
	if e.isVoid() {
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
	} else if len(rounds) == 1 {
		rounds[0].PlayerPair = rounds[0].PlayerPair || isYes(e.cells[playersPair])
		rounds[0].BankerPair = rounds[0].BankerPair || isYes(e.cells[bankersPair])
	}
	return rounds
}

func (r *reader) resultsIn(line int, cell string) (rounds []roads.Round) {
	for _, sign := range signsIn(fold(cell)) {
		if r.options.SkipNumbers && isNumber(sign) && r.meaningsOf(sign) == nil {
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
