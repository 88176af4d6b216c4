package scorecard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// shoeSorter distributes entries over shoes. A shoe starts at a new table or shoe name, after a boundary, and where
// the round numbers restart from 1.
type shoeSorter struct {
	*reader

	// open holds the shoe that each name currently stands for. A boundary closes them all.
	open map[shoeKey]*openShoe
	// latest is the shoe of the previous round, and boundary is the boundary that has come since that round, if any.
	latest   *openShoe
	boundary entry
	// table and shoe are the latest names seen. They carry over, because people write them only beside a shoe's first round.
	table, shoe string
	shoesBegun  int
}

// shoeKey identifies a shoe by its names, normalised so that spellings such as 7, 07 and 7.0 are equal.
type shoeKey struct{ table, shoe string }

type openShoe struct {
	key shoeKey
	// index is the number of shoes that began before this one, and number is the number of its latest round.
	index, number, entries int
	// isResumed is true once the user has been told that this shoe continues after another has begun.
	isResumed bool
}

func plainName(name string) string {
	name = strings.TrimSuffix(fold(name), ".0")
	if n, err := strconv.Atoi(name); err == nil {
		return strconv.Itoa(n)
	}
	return name
}

// readEntries turns the entries of a table or of JSON into shoes.
func (r *reader) readEntries(entries []*entry) {
	if r.options.SkipNumbers {
		for i := range entries {
			r.used.skipNumbers = r.used.skipNumbers || entries[i].cells[roundNumber] != ""
			entries[i].cells[roundNumber] = ""
		}
	}
	// The boundary at the start of a JSON list separates nothing, so it stays in front if the rounds are reversed.
	rounds := entries
	if len(entries) > 0 && entries[0].startsList {
		rounds = entries[1:]
	}
	if countsDown(rounds) {
		r.noteCountdown()
		slices.Reverse(rounds)
	}
	s := &shoeSorter{reader: r, open: map[shoeKey]*openShoe{}}
	for _, e := range entries {
		switch {
		case r.hasStopped:
			return
		case e.isBoundary:
			s.open = map[shoeKey]*openShoe{}
			s.boundary = *e
		default:
			s.add(*e)
		}
	}
}

func (s *shoeSorter) add(e entry) {
	s.table = cmp.Or(e.cells[tableName], s.table)
	s.shoe = cmp.Or(e.cells[shoeName], s.shoe)
	name := strings.TrimSpace(s.table + " " + s.shoe)
	key := shoeKey{plainName(s.table), plainName(s.shoe)}
	number := e.number()
	at := s.open[key]
	if at == nil || number == 1 && at.number > 1 {
		s.noteSplit(e, key, name)
		at = s.begin(e.line, key, cmp.Or(name, s.boundary.cells[shoeName]))
	}
	if at.index < s.shoesBegun-1 && !at.isResumed && s.options.Shoes != "one" {
		s.note("line %d: shoe %.40q goes on after another has begun", e.line, name)
		at.isResumed = true
	}
	s.checkNumber(e.line, at.number, number)
	s.timeOrder.see(e.at)
	at.number = cmp.Or(number, at.number)
	at.entries++
	s.latest = at
	s.boundary = entry{}
	// With --shoes one, Shoes has a single element, which gets all rounds in the file's order.
	shoe := &s.Shoes[min(at.index, len(s.Shoes)-1)]
	shoe.Rounds = append(shoe.Rounds, s.roundsOf(e)...)
}

func (s *shoeSorter) begin(line int, key shoeKey, name string) *openShoe {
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

// noteSplit adds a note if e starts a new shoe that the file's author may not have intended.
func (s *shoeSorter) noteSplit(e entry, key shoeKey, name string) {
	last := s.latest
	if last == nil || s.isExport || s.options.Shoes == "one" || e.number() == 1 || s.boundary.cells[shoeName] != "" {
		return
	}
	const advice = "; --shoes one would join them"
	goesOn := last.number > 0 && e.number() == last.number+1
	switch {
	case key == last.key && s.boundary.startsList:
		s.noteOnce(listsAreShoes + advice)
	case key == last.key:
		s.note("line %d: an entry without a result is taken to stand between two shoes"+advice, s.boundary.line)
	case last.key.shoe == "" && key.shoe != "" || last.key.table == "" && key.table != "":
		s.note("line %d: the rounds before %.40q have no such name, so they are taken for another shoe"+advice, e.line, name)
	case goesOn && last.entries < shortestShoe:
		s.note("line %d: the rounds' numbers go on, but %.40q is taken for another shoe than the one before"+advice, e.line, name)
	}
}

const listsAreShoes = "each list or run of results is taken for a shoe"

// countsDown reports whether the entries' round numbers fall more often than they rise, and no boundary lies among them.
func countsDown(entries []*entry) bool {
	var ups, downs int
	for i := 1; i < len(entries); i++ {
		before, n := entries[i-1].number(), entries[i].number()
		switch {
		case before == 0 || n == 0 || entries[i-1].cells[shoeName] != entries[i].cells[shoeName]:
		case n > before:
			ups++
		case n < before:
			downs++
		}
	}
	return downs > ups && !slices.ContainsFunc(entries, func(e *entry) bool { return e.isBoundary })
}

// checkNumber compares a round's number n with the previous one. It notes a gap, and refuses a number that does not rise.
func (r *reader) checkNumber(line, last, n int) {
	switch {
	case last == 0 || n == 0 || n == last+1:
	case n > last:
		r.note("line %d: round %d follows round %d, so the roads lack what came between", line, n, last)
	default:
		r.refuse(line, "round %d follows round %d: use --skip %d if it is there twice, or --skip-numbers to keep this order", n, last, line)
	}
}

// joinShoes merges all shoes into the first, as --shoes one asks.
func (r *reader) joinShoes() {
	for _, shoe := range r.Shoes[1:] {
		r.Shoes[0].Rounds = append(r.Shoes[0].Rounds, shoe.Rounds...)
	}
	r.Shoes = r.Shoes[:1]
}
