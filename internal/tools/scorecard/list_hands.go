package scorecard

import (
	"regexp"
	"slices"
)

const (
	// longestHandsLine is the longest line that is searched for hands. The search would be slow on a long list of results.
	longestHandsLine = 1000

	writtenCard = `(?:10|[2-9atjqk])[cdhs♣♦♥♠]?`
	namedHand   = `(\pL+)[\s:=]+(` + writtenCard + `(?:[\s,-]+` + writtenCard + `){1,2})(?:\s*(?:=\s*\d|\(\d\)))?`
)

// handsLine matches a line with both hands. Its groups are the line's number, a side's name, its cards, the other side's name,
// its cards, and the rest of the line, which may name the winner.
var handsLine = regexp.MustCompile(`^\s*(?:#?(\d+)[.):]?\s+)?` + namedHand + `[\s,;|/-]+(?:vs\.?\s+)?` + namedHand + `([\s,;:|>→-].*)?$`)

// totalsLine matches a line such as "Banker 7 - Player 5". It has the same groups as handsLine.
var totalsLine = regexp.MustCompile(`^\s*(?:#?(\d+)[.):]?\s+)?(\pL{4,})[\s:=]+(\d)[\s,;:|/-]+(?:vs\.?\s+)?(\pL{4,})[\s:=]+(\d)(\D*)$`)

// readHands reads a line such as "3. Player 9S KD = 9, Banker 2H 5C = 7: Player", and reports whether it has that form.
func (l *list) readHands(line int, text string) bool {
	if len(text) > longestHandsLine {
		return false
	}
	parts := handsLine.FindStringSubmatch(text)
	if parts == nil {
		parts = totalsLine.FindStringSubmatch(text)
	}
	if parts == nil {
		return false
	}
	firstRole := l.cardsRoleOf(parts[2])
	secondRole := l.cardsRoleOf(parts[4])
	if firstRole == ignored || secondRole == ignored || firstRole == secondRole {
		return false
	}
	if parts[1] != "" {
		l.noteNumber(line, parts[1], true)
	}
	e := entry{line: line}
	e.cells[firstRole] = parts[3]
	e.cells[secondRole] = parts[5]
	e.cells[result] = parts[6]
	l.last().rounds = append(l.last().rounds, l.roundsOf(e)...)
	return true
}

// cardsRoleOf returns the role of the cards that follow a side's name, or ignored if name is not Player or Banker.
func (l *list) cardsRoleOf(name string) role {
	meanings := l.meaningsOf(name)
	switch {
	case slices.Equal(meanings, []meaning{player}):
		return playersCards
	case slices.Equal(meanings, []meaning{banker}):
		return bankersCards
	}
	return ignored
}

func (r *reader) isTotalsLine(text string) bool {
	parts := totalsLine.FindStringSubmatch(fold(clipped(text)))
	return parts != nil && r.isOneResult(parts[2]) && r.isOneResult(parts[4]) && r.options.Column == ""
}
