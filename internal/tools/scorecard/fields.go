package scorecard

import "strings"

// mostListedCells is the values that are taken from a list inside a round. It is more than any hand has cards.
const mostListedCells = 16

// flatObject is a JSON object as a row, in which {"player": {"cards": […]}} is the column "player cards".
type flatObject struct {
	titles, cells []string
	// deeper has the titles of the lists whose items are lists or objects, and so no cells.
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
		f.titles, f.cells = append(f.titles, title), append(f.cells, n.text)
	}
}

// entryOf reads an object as a round. It also returns the titles of the fields that it has no use for.
func (r *reader) entryOf(object *node) (_ entry, unused []string) {
	var flat flatObject
	flat.add("", object)
	e := entry{line: object.line, at: instantOf(flat.titles, flat.cells)}
	for i, own := range r.rolesOf(flat.titles) {
		// Beside "winner": "B", a "result" can be the player's own win or loss.
		if own == result && r.isOneResult(e.cells[result]) {
			own = ignored
		}
		if own == ignored && flat.cells[i] != "" {
			unused = append(unused, flat.titles[i])
		}
		e.set(own, flat.cells[i])
	}
	return e, append(unused, flat.deeper...)
}
