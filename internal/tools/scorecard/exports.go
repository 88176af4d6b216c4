package scorecard

import (
	"cmp"
	"slices"
	"strings"

	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// readExport reads the documents of Sabot's own that the general rules for JSON would misread: a table from the API,
// a player's history, and the output of `sabot roads --json`. It reports whether the document was one of them.
func (r *reader) readExport(document *node) bool {
	rounds := document.field("rounds").items
	r.isExport = true
	switch {
	case document.field("view").field("roads").exists():
		r.readView(document.field("view"))
	case len(rounds) > 0 && rounds[0].field("record").exists() && rounds[0].field("ended_at").exists():
		r.readHistory(rounds)
	case len(document.field("shoes").items) > 0 && document.field("shoes").items[0].field("big_eye").exists():
		for _, shoe := range document.field("shoes").items {
			results := shoe.field("results")
			r.Shoes = append(r.Shoes, Shoe{Name: shoe.field("name").text, Rounds: r.resultsIn(results.line, results.text)})
			counts := shoe.field("counts")
			if slices.ContainsFunc([]string{"player_pairs", "banker_pairs", "naturals"}, counts.hasCount) {
				r.noteOnce("the file counts pairs or naturals without saying in which rounds, so they make no marks")
			}
		}
	default:
		// The record of a shoe, as downloaded for a fairness check, is an export too, but the general rules can read it.
		r.isExport = document.field("disclosure").exists()
		return false
	}
	return true
}

func (n *node) hasCount(key string) bool { return !isNo(n.field(key).text) }

// readView reads the view of a table from the API: its past shoes, oldest first, and then the current one.
func (r *reader) readView(view *node) {
	add := func(name string, marks *node) {
		shoe := Shoe{Name: name}
		for _, mark := range marks.items {
			round, isMark := common.Mark(mark.text).Round()
			shoe.Rounds = append(shoe.Rounds, round)
			if !isMark {
				r.refuse(mark.line, "%.24q is no mark of a road, such as B9n", mark.text)
			}
		}
		r.Shoes = append(r.Shoes, shoe)
	}
	for _, past := range slices.Backward(view.field("past_shoes").items) {
		add(past.field("number").text, past.field("roads"))
	}
	add(view.field("shoe").field("number").text, view.field("roads"))
}

// readHistory reads a player's history. That lists rounds of every game, newest first. A correction is a line of its own,
// and comes before the round that it corrects, so only the first line for each round is read.
func (r *reader) readHistory(lines []*node) {
	r.note("a history has only the rounds that its player bet on")
	var entries []*entry
	isRead := map[string]bool{}
	for _, line := range lines {
		id := line.field("round").text
		switch {
		case r.skips(line.line):
		case !line.field("record").field("banker").exists():
			r.note("line %d: round %.60q is no baccarat", line.line, id)
		case !isRead[id]:
			isRead[id] = true
			entries = append(entries, r.historyEntry(line))
		}
	}
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.cells[tableName], b.cells[tableName]), a.number()-b.number())
	})
	r.isOrdered = true
	r.readEntries(entries)
}

// historyEntry returns the entry for the newest line about a round. If the round was corrected or voided after it was paid,
// and the line is still the original one, then the correction is on a newer page of the history.
func (r *reader) historyEntry(line *node) *entry {
	isSet := func(key string) bool { return line.field(key).text == "true" }
	id := line.field("round").text
	record := line.field("record")
	e, _ := r.entryOf(record)
	e.cells[tableName] = line.field("table").text
	e.cells[roundNumber] = id
	e.cells[voided] = ""
	switch {
	case isSet("void") || isSet("voided_later") || record.field("void_reason").exists():
		e.cells[voided] = "true"
	case isSet("corrected"):
		r.note("line %d: round %.60q was corrected later, and this page has only its first cards", line.line, id)
	}
	return &e
}
