package scorecard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// sorter puts entries into shoes: by their shoe's name, by marks, and where their numbers start again.
type sorter struct {
	*reader

	// open has the shoe that each name stands for at present.
	open map[shoeKey]*openShoe
	// latest is the shoe of the last round, and mark the entry that has ended it since, if any.
	latest *openShoe
	mark   entry
	// table and shoe are the last that were written, since people write them only beside a shoe's first round.
	table, shoe string
	shoesBegun  int
}

// shoeKey is a shoe's name without the differences that a spreadsheet or a typist makes, as between 7 and 7.0.
type shoeKey struct{ table, shoe string }

type openShoe struct {
	key shoeKey
	// index counts the shoes that began before it, and number is that of its last round.
	index, number, entries int
	isResumed              bool
}

func plainName(name string) string {
	name = strings.TrimSuffix(fold(name), ".0")
	if n, err := strconv.Atoi(name); err == nil {
		return strconv.Itoa(n)
	}
	return name
}

func (r *reader) readEntries(entries []*entry) {
	if r.options.SkipNumbers {
		for i := range entries {
			r.used.skipNumbers = r.used.skipNumbers || entries[i].cells[roundNumber] != ""
			entries[i].cells[roundNumber] = ""
		}
	}
	// The mark with which a list in JSON starts divides nothing, and stays in front.
	rounds := entries
	if len(entries) > 0 && entries[0].startsList {
		rounds = entries[1:]
	}
	if countsDown(rounds) {
		r.noteCountdown()
		slices.Reverse(rounds)
	}
	s := &sorter{reader: r, open: map[shoeKey]*openShoe{}}
	for _, e := range entries {
		switch {
		case r.hasStopped:
			return
		case e.marksShoe:
			s.open, s.mark = map[shoeKey]*openShoe{}, *e
		default:
			s.add(*e)
		}
	}
}

func (s *sorter) add(e entry) {
	s.table, s.shoe = cmp.Or(e.cells[tableName], s.table), cmp.Or(e.cells[shoeName], s.shoe)
	name, key, number := strings.TrimSpace(s.table+" "+s.shoe), shoeKey{plainName(s.table), plainName(s.shoe)}, e.number()
	at := s.open[key]
	if at == nil || number == 1 && at.number > 1 {
		s.noteSplit(e, key, name)
		at = s.begin(e.line, key, cmp.Or(name, s.mark.cells[shoeName]))
	}
	if at.index < s.shoesBegun-1 && !at.isResumed && s.options.Shoes != "one" {
		s.note("line %d: shoe %.40q goes on after another has begun", e.line, name)
		at.isResumed = true
	}
	s.checkNumber(e.line, at.number, number)
	s.clock.see(e.at)
	at.number = cmp.Or(number, at.number)
	at.entries++
	s.latest, s.mark = at, entry{}
	// With --shoes one there is only the first, which then has the rounds in the file's order.
	shoe := &s.Shoes[min(at.index, len(s.Shoes)-1)]
	shoe.Rounds = append(shoe.Rounds, s.roundsOf(e)...)
}

func (s *sorter) begin(line int, key shoeKey, name string) *openShoe {
	s.open[key] = &openShoe{key: key, index: s.shoesBegun}
	if s.shoesBegun == 0 || s.options.Shoes != "one" {
		s.Shoes = append(s.Shoes, Shoe{Name: name})
	}
	s.shoesBegun++
	if len(s.Shoes) > mostShoes {
		s.refuseSize(line, mostShoes, "shoes")
	}
	return s.open[key]
}

// noteSplit tells of a new shoe that the file may not have meant.
func (s *sorter) noteSplit(e entry, key shoeKey, name string) {
	last := s.latest
	if last == nil || s.isExport || s.options.Shoes == "one" || e.number() == 1 || s.mark.cells[shoeName] != "" {
		return
	}
	const advice = "; --shoes one would join them"
	goesOn := last.number > 0 && e.number() == last.number+1
	switch {
	case key == last.key && s.mark.startsList:
		s.noteOnce(listsAreShoes + advice)
	case key == last.key:
		s.note("line %d: an entry without a result is taken to stand between two shoes"+advice, s.mark.line)
	case last.key.shoe == "" && key.shoe != "" || last.key.table == "" && key.table != "":
		s.note("line %d: the rounds before %.40q have no such name, so they are taken for another shoe"+advice, e.line, name)
	case goesOn && last.entries < shortestShoe:
		s.note("line %d: the rounds' numbers go on, but %.40q is taken for another shoe than the one before"+advice, e.line, name)
	}
}

const listsAreShoes = "each list or run of results is taken for a shoe"

func countsDown(entries []*entry) bool {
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
	return downs > ups && !slices.ContainsFunc(entries, func(e *entry) bool { return e.marksShoe })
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
