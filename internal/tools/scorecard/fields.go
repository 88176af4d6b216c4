package scorecard

import "strings"

// mostListedCells is how many values are read from a list inside a round. It is more than the cards of any hand.
const mostListedCells = 16

// flatObject is a JSON object flattened into a row of a table. For example, {"player": {"cards": ["9S", "KD"]}} becomes
// two cells, each with the title "player cards".
type flatObject struct {
	titles, cells []string
	// deeper holds the titles of lists that contain lists or objects. Such items do not become cells.
	deeper []string
}

func (f *flatObject) add(title string, n *node) {
	switch n.opening {
	case '{':
		for i := 0; i < len(n.items) && len(f.cells)+len(f.deeper) < mostColumns; i++ {
			f.add(clipped(strings.TrimSpace(title+" "+n.keys[i])), n.items[i])
		}
	case '[':
		for _, item := range n.items[:min(len(n.items), mostListedCells)] {
			if item.opening == 0 {
				f.add(title, item)
			} else {
				f.deeper = append(f.deeper, title)
			}
		}
	default:
		f.titles = append(f.titles, title)
		f.cells = append(f.cells, n.text)
	}
}

// entryOf reads a JSON object as one round. It also returns the titles of the fields that it did not use.
func (r *reader) entryOf(object *node) (_ entry, unused []string) {
	var flat flatObject
	flat.add("", object)
	e := entry{line: object.line, at: instantOf(flat.titles, flat.cells)}
	for i, itsRole := range r.rolesOf(flat.titles) {
		// Beside "winner": "B", a "result" can be the player's own win or loss.
		if itsRole == result && r.isOneResult(e.cells[result]) {
			itsRole = ignored
		}
		if itsRole == ignored && flat.cells[i] != "" {
			unused = append(unused, flat.titles[i])
		}
		e.set(itsRole, flat.cells[i])
	}
	return e, append(unused, flat.deeper...)
}
