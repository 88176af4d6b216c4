package scorecard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

// readListsAsGrid applies --grid to JSON. If six lists were read as six shoes and have the shape of a Bead Road, it makes
// one shoe of them.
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

func listBoundary(line int, name string) entry {
	boundary := shoeBoundary(line, name)
	boundary.startsList = true
	return boundary
}

func shoeBoundary(line int, name string) entry {
	return entry{line: line, isBoundary: true, cells: [roleCount]string{shoeName: clipped(name)}}
}

// appendBoundary appends a shoe boundary. If the previous entry is a boundary too, the new one replaces it.
func (r *reader) appendBoundary(entries []*entry, boundary entry) []*entry {
	if last := len(entries) - 1; last >= 0 && entries[last].isBoundary {
		entries[last] = &boundary
		return entries
	}
	r.boundaries++
	if r.boundaries > mostShoes {
		r.refuseSize(boundary.line, mostShoes, "shoes")
	}
	return append(entries, &boundary)
}

// appendEntries appends the entries in any JSON value. Each list, at any depth, starts a new shoe with the given name.
func (r *reader) appendEntries(entries []*entry, n *node, name string) []*entry {
	switch {
	case r.hasStopped, n.opening != '[' && r.skips(n.line):
		return entries
	case n.opening == '[':
		entries = r.appendBoundary(entries, listBoundary(n.line, name))
		for _, item := range n.items {
			// A string of several results, such as "BBPT", is a shoe of its own.
			if item.opening == 0 && len(item.text) > 2 && !r.isOneResult(item.text) && r.spellsResults(fold(item.text)) {
				entries = r.appendBoundary(entries, listBoundary(item.line, ""))
			}
			entries = r.appendEntries(entries, item, "")
		}
		return entries
	case n.opening == '{':
		return r.appendObject(entries, n)
	case n.text == "" || r.isShoeBoundary(n.text):
		return r.appendBoundary(entries, shoeBoundary(n.line, n.text))
	}
	return append(entries, &entry{line: n.line, cells: [roleCount]string{result: n.text}})
}

// appendObject appends the entries of a JSON object, which can be a container of rounds, a shoe boundary or a round.
func (r *reader) appendObject(entries []*entry, n *node) []*entry {
	e, unused := r.entryOf(n)
	var lists []int
	for i, item := range n.items {
		if r.holdsRounds(n.keys[i], item) {
			lists = append(lists, i)
		}
	}
	switch {
	case len(lists) > 0 && (e.isBlank() || slices.ContainsFunc(lists, func(i int) bool { return r.roleOf(n.keys[i]) == result })):
		// The object contains lists of rounds.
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
	case e.isBlank() && !e.isVoid() || r.isShoeBoundary(e.cells[result]):
		// The object has no result, so it is taken as a boundary between shoes.
		for i, item := range n.items {
			if r.isOneResult(item.text) && r.roleOf(n.keys[i]) == ignored {
				r.refuse(item.line, "the field %.24q may hold the result: if so, give --column with its name", n.keys[i])
			}
		}
		r.leaveOtherFields(n, nil)
		return r.appendBoundary(entries, shoeBoundary(n.line, e.cells[shoeName]))
	case len(e.cells[result]) > 2 && !r.isOneResult(e.cells[result]) && !e.isVoid():
		// The object's result is a run such as "BBPT", which is a whole shoe.
		entries = r.appendBoundary(entries, listBoundary(n.line, n.field("name").text))
		unused = slices.DeleteFunc(unused, func(title string) bool { return title == "name" })
	}
	for _, title := range unused {
		r.leaveUnused(title)
	}
	return append(entries, &e)
}

// leaveOtherFields records the unused fields of an object that is not a round. Only the shoe's name and the lists of rounds,
// whose indexes are in lists, are used.
func (r *reader) leaveOtherFields(object *node, lists []int) {
	for i, key := range object.keys {
		_, isList := slices.BinarySearch(lists, i)
		isEmpty := object.items[i].text == "" && len(object.items[i].items) == 0
		if !isList && !isEmpty && key != "name" && key != "id" && r.roleOf(key) != shoeName {
			r.leaveUnused(key)
		}
	}
}

// chooseLists picks which of an object's lists to read. If some have a name such as "results" or "rounds", it leaves out
// the others, such as "bets" or "last5".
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

// holdsRounds reports whether the value of a field contains rounds, as opposed to a hand's cards or other data.
// The question comes up again at each level of nesting, so the answer is cached in the node.
func (r *reader) holdsRounds(key string, n *node) bool {
	if n.opening != 0 && !n.isSearched {
		n.isSearched = true
		n.holdsRounds = r.findRounds(key, n)
	}
	return n.holdsRounds
}

func (r *reader) findRounds(key string, n *node) bool {
	itsRole := r.roleOf(key)
	if itsRole >= playersCards {
		return false
	}
	if itsRole == result && n.opening == '[' {
		return true
	}
	for i, item := range n.items {
		switch {
		case n.opening == '{':
			if r.holdsRounds(n.keys[i], item) {
				return true
			}
		case item.opening == '{':
			if e, _ := r.entryOf(item); !e.isBlank() || r.holdsRounds("", item) {
				return true
			}
		case r.holdsRounds("", item) || item.text != "" && r.spellsResults(fold(item.text)):
			return true
		}
	}
	return false
}
