package scorecard

import (
	"slices"
	"strings"
)

// refuseLoneTitles refuses a table that has column titles but no rows, and reports whether it did. Titles such as
// "round,player,banker" would otherwise be read as a list of two results.
func (r *reader) refuseLoneTitles(lines []string) bool {
	for sheet := range sheetsIn(lines) {
		rows := sheet.rows(mostTitleRows + 1)
		if len(rows) == 0 || len(rows) > mostTitleRows {
			continue
		}
		hasResult := func(each row) bool {
			return slices.ContainsFunc(tokensIn(fold(clipped(each.String()))), r.spellsResults)
		}
		if last := rows[len(rows)-1]; r.areTitles(last) && !slices.ContainsFunc(rows[:len(rows)-1], hasResult) {
			r.refuse(last.line, "the table has its titles, and no rounds under them")
			return true
		}
	}
	return false
}

// areTitles reports whether a row is certainly column titles: it names a column of results, or both the hands and the round.
// "Player,Banker" alone is not, because it could be two results.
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

// refuseTitlesWithoutResults is called for a file that could not be read in any form. If the file has column titles, it puts
// the likely cause first among the problems: no title names the results.
func (r *reader) refuseTitlesWithoutResults(lines []string) {
	isTelling := func(itsRole role) bool { return itsRole == roundNumber || markWords[itsRole] != ignored }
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
