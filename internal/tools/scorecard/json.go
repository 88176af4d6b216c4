package scorecard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// readListsAsGrid takes six lists for the rows of a Bead Road, if --grid says so.
func (r *reader) readListsAsGrid() {
	var rows [][]roads.Round
	for _, shoe := range r.Shoes {
		rows = append(rows, shoe.Rounds)
	}
	if r.options.Grid == "" || !isBeadRoad(rows) {
		return
	}
	r.used.grid = true
	r.Notes = slices.DeleteFunc(r.Notes, func(note string) bool { return strings.HasPrefix(note, listsAreShoes) })
	if r.options.Grid == "columns" {
		r.Shoes = []Shoe{{Rounds: downwards(rows)}}
	} else {
		r.joinShoes()
	}
}

func listMark(line int, name string) entry {
	mark := shoeMark(line, name)
	mark.startsList = true
	return mark
}

func shoeMark(line int, name string) entry {
	return entry{line: line, marksShoe: true, cells: [roles]string{shoeName: clipped(name)}}
}

// appendMark keeps only the last of several marks in a row, which is the one that counts.
func (r *reader) appendMark(entries []*entry, mark entry) []*entry {
	if last := len(entries) - 1; last >= 0 && entries[last].marksShoe {
		entries[last] = &mark
		return entries
	}
	r.shoeMarks++
	if r.shoeMarks > mostShoes {
		r.refuseSize(mark.line, mostShoes, "shoes")
	}
	return append(entries, &mark)
}

// appendEntries takes a list of rounds for a shoe, wherever it is. The name is that of what holds it.
func (r *reader) appendEntries(entries []*entry, n *node, name string) []*entry {
	switch {
	case r.hasStopped, n.opening != '[' && r.skips(n.line):
		return entries
	case n.opening == '[':
		entries = r.appendMark(entries, listMark(n.line, name))
		for _, item := range n.items {
			// Each of several runs, such as "BBPT", is a shoe.
			if item.opening == 0 && len(item.text) > 2 && !r.isOneResult(item.text) && r.spellsResults(fold(item.text)) {
				entries = r.appendMark(entries, listMark(item.line, ""))
			}
			entries = r.appendEntries(entries, item, "")
		}
		return entries
	case n.opening == '{':
		return r.appendObject(entries, n)
	case n.text == "" || r.isShoeMark(n.text):
		return r.appendMark(entries, shoeMark(n.line, n.text))
	}
	return append(entries, &entry{line: n.line, cells: [roles]string{result: n.text}})
}

func (r *reader) appendObject(entries []*entry, n *node) []*entry {
	e, unused := r.entryOf(n)
	var lists []int
	for i, item := range n.items {
		if r.holdsRounds(n.keys[i], item) {
			lists = append(lists, i)
		}
	}
	switch {
	case len(lists) > 0 && (e.isBare() || slices.ContainsFunc(lists, func(i int) bool { return r.roleOf(n.keys[i]) == result })):
		r.leaveOtherFields(n, lists)
		lists = r.chooseLists(n, lists)
		name := cmp.Or(e.cells[shoeName], n.field("name").text, n.field("id").text)
		for _, i := range lists {
			if len(lists) > 1 {
				name = n.keys[i]
			}
			entries = r.appendEntries(entries, n.items[i], name)
		}
		return entries
	case e.isBare() && !e.isVoid() || r.isShoeMark(e.cells[result]):
		for i, item := range n.items {
			if r.isOneResult(item.text) && r.roleOf(n.keys[i]) == ignored {
				r.refuse(item.line, "the field %.24q may hold the result: if so, give --column with its name", n.keys[i])
			}
		}
		r.leaveOtherFields(n, nil)
		return r.appendMark(entries, shoeMark(n.line, e.cells[shoeName]))
	case len(e.cells[result]) > 2 && !r.isOneResult(e.cells[result]) && !e.isVoid():
		entries = r.appendMark(entries, listMark(n.line, n.field("name").text))
		unused = slices.DeleteFunc(unused, func(title string) bool { return title == "name" })
	}
	for _, title := range unused {
		r.leaveUnused(title)
	}
	return append(entries, &e)
}

// leaveOtherFields is for an object that is no round. Only its lists of rounds and its shoe's name are read.
func (r *reader) leaveOtherFields(object *node, lists []int) {
	for i, key := range object.keys {
		_, isList := slices.BinarySearch(lists, i)
		isEmpty := object.items[i].text == "" && len(object.items[i].items) == 0
		if !isList && !isEmpty && key != "name" && key != "id" && r.roleOf(key) != shoeName {
			r.leaveUnused(key)
		}
	}
}

// chooseLists leaves out a list such as "bets" or "last5" where another is called "results" or "rounds".
func (r *reader) chooseLists(object *node, lists []int) []int {
	isOther := func(i int) bool {
		return r.roleOf(object.keys[i]) != result && !slices.Contains([]string{"rounds", "shoes", "history", "hands"}, fold(object.keys[i]))
	}
	chosen := slices.DeleteFunc(slices.Clone(lists), isOther)
	for _, i := range lists {
		switch {
		case len(chosen) > 0 && isOther(i):
			r.note("line %d: the list %.40q is left out", object.items[i].line, object.keys[i])
		case len(chosen) != 1 && len(lists) > 1:
			r.note("line %d: the list %.40q is taken for a shoe; --column would choose one list", object.items[i].line, object.keys[i])
		}
	}
	if len(chosen) == 0 {
		return lists
	}
	return chosen
}

// holdsRounds tells a list of rounds or shoes from a hand's cards and from other data.
// It is asked again at each level of nesting, so the node keeps the answer.
func (r *reader) holdsRounds(key string, n *node) bool {
	if n.opening != 0 && !n.isSearched {
		n.isSearched, n.holdsRounds = true, r.findRounds(key, n)
	}
	return n.holdsRounds
}

func (r *reader) findRounds(key string, n *node) bool {
	if own := r.roleOf(key); own >= playersCards {
		return false
	} else if own == result && n.opening == '[' {
		return true
	}
	for i, item := range n.items {
		switch {
		case n.opening == '{':
			if r.holdsRounds(n.keys[i], item) {
				return true
			}
		case item.opening == '{':
			if e, _ := r.entryOf(item); !e.isBare() || r.holdsRounds("", item) {
				return true
			}
		case r.holdsRounds("", item) || item.text != "" && r.spellsResults(fold(item.text)):
			return true
		}
	}
	return false
}
