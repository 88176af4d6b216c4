package scorecard

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// looksLikeJSON is not true of a list in brackets, such as [B, P, T] or ['B', 'P'].
var looksLikeJSON = regexp.MustCompile(`^[\s\[]*(\{\s*["}]|\[\s*("|null\b|-?\d+\s*[,\]]|\]))`)

// readJSON reports whether the file is JSON.
func (r *reader) readJSON(lines []string) bool {
	text := strings.Join(lines, "\n")
	if !looksLikeJSON.MatchString(text) {
		return false
	}
	nodes, line, err := parseNodes(text)
	if err != nil {
		r.refuse(line, "this is not valid JSON: %.100s", err)
		return true
	}
	if len(nodes) == 1 && r.readExport(nodes[0]) {
		return true
	}
	var entries []entry
	for _, n := range nodes {
		entries = r.appendEntries(entries, n, "")
	}
	r.readEntries(entries)
	return true
}

func shoeMark(line int, name string) entry {
	return entry{line: line, marksShoe: true, cells: [roles]string{shoeName: name}}
}

// appendEntries takes a list of rounds for a shoe, wherever it is. The name is that of what holds it.
func (r *reader) appendEntries(entries []entry, n *node, name string) []entry {
	switch {
	case slices.Contains(r.options.Skip, n.line) && n.opening != '[':
		return entries
	case n.opening == '[':
		entries = append(entries, shoeMark(n.line, name))
		for _, item := range n.items {
			// Each of several runs, such as "BBPT", is a shoe.
			if item.opening == 0 && len(item.text) > 2 && !r.isOneResult(item.text) && r.spellsResults(fold(item.text)) {
				entries = append(entries, shoeMark(item.line, ""))
			}
			entries = r.appendEntries(entries, item, "")
		}
		return entries
	case n.opening == '{':
		return r.appendObject(entries, n)
	case n.text == "" || r.isShoeMark(n.text):
		return append(entries, shoeMark(n.line, n.text))
	}
	return append(entries, entry{line: n.line, cells: [roles]string{result: n.text}})
}

func (r *reader) appendObject(entries []entry, n *node) []entry {
	e := r.entryOf(n)
	var lists []int
	for i, item := range n.items {
		if r.holdsRounds(n.keys[i], item) {
			lists = append(lists, i)
		}
	}
	switch {
	case len(lists) > 0 && (e.isBare() || slices.ContainsFunc(lists, func(i int) bool { return r.roleOf(n.keys[i]) == result })):
		lists = r.chooseLists(n, lists)
		for _, i := range lists {
			name := cmp.Or(e.cells[shoeName], n.field("name").text, n.field("id").text)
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
		return append(entries, shoeMark(n.line, e.cells[shoeName]))
	case len(e.cells[result]) > 2 && !r.isOneResult(e.cells[result]) && !e.isVoid():
		return append(entries, shoeMark(n.line, n.field("name").text), e)
	}
	return append(entries, e)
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
func (r *reader) holdsRounds(key string, n *node) bool {
	if own := r.roleOf(key); n.opening == 0 || own >= playersCards {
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
			if e := r.entryOf(item); !e.isBare() || r.holdsRounds("", item) {
				return true
			}
		case r.holdsRounds("", item) || item.text != "" && r.spellsResults(fold(item.text)):
			return true
		}
	}
	return false
}

// entryOf reads an object as a row, in which {"player": {"cards": […]}} is the column "player cards".
func (r *reader) entryOf(object *node) entry {
	var titles, cells []string
	var flatten func(title string, n *node)
	flatten = func(title string, n *node) {
		for i, item := range n.items {
			if n.opening == '{' {
				flatten(strings.TrimSpace(title+" "+n.keys[i]), item)
			} else if item.opening == 0 {
				flatten(title, item)
			}
		}
		if n.opening == 0 {
			titles, cells = append(titles, title), append(cells, n.text)
		}
	}
	flatten("", object)
	e := entry{line: object.line, at: instantOf(titles, cells)}
	for i, own := range r.rolesOf(titles) {
		// Beside "winner": "B", a "result" can be the player's own win or loss.
		if own != result || !r.isOneResult(e.cells[result]) {
			e.set(own, cells[i])
		}
	}
	return e
}
