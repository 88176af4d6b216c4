package scorecard

import (
	"slices"
	"strings"
)

// refuseLoneTitles reports whether the file is a table's titles with no row under them. Those of the hands, such as
// "round,player,banker", would otherwise be read as a list of two results.
func (r *reader) refuseLoneTitles(lines []string) bool {
	for sheet := range sheetsIn(lines) {
		rows := sheet.rows(mostTitleRows + 1)
		if len(rows) == 0 || len(rows) > mostTitleRows {
			continue
		}
		hasResult := func(each row) bool {
			return slices.ContainsFunc(signsIn(fold(clipped(each.String()))), r.spellsResults)
		}
		if last := rows[len(rows)-1]; r.areTitles(last) && !slices.ContainsFunc(rows[:len(rows)-1], hasResult) {
			r.refuse(last.line, "the table has its titles, and no rounds under them")
			return true
		}
	}
	return false
}

// areTitles is true of a row that names the results' column, or the hands and the round. "Player,Banker" is two results.
func (r *reader) areTitles(titles row) bool {
	columns := r.rolesOf(titles.cells)
	namesRound := false
	for i, title := range titles.cells {
		isHand := columns[i] == playersCards || columns[i] == bankersCards
		if !isHand && (r.isOneResult(title) || columns[i] == ignored && r.spellsResults(fold(title))) {
			return false
		}
		namesRound = namesRound || columns[i] == roundNumber || isHand && strings.Contains(fold(title), "hand")
	}
	isPlain := !strings.ContainsFunc(titles.String(), isDigit)
	return len(titles.filled()) > 1 && (slices.Contains(columns, result) || namesRound && isPlain && slices.Contains(columns, playersCards))
}

// refuseTitlesWithoutResults adds the likely cause for a file that is refused as a list, and has a table's titles.
func (r *reader) refuseTitlesWithoutResults(lines []string) {
	isTelling := func(own role) bool { return own == roundNumber || markWords[own] != ignored }
	for sheet := range sheetsIn(lines) {
		for _, titles := range sheet.head() {
			columns := r.rolesOf(titles.cells)
			if len(titles.filled()) > 1 && slices.ContainsFunc(columns, isTelling) && !strings.ContainsFunc(titles.String(), isDigit) {
				const cause = `no column is titled as the results, such as "result" or "winner": if one has them, name it with --column`
				r.problems = slices.Insert(r.problems, 0, problem{titles.line, cause})
				return
			}
		}
	}
}
