package scorecard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat/roads"
)

var (
	yesWords = strings.Fields("true yes y x ja wahr da adevarat oui vrai si verdadero 是 ✓ ✔ ✅")
	noWords  = strings.Fields("false no n none - nein falsch nu fals non faux falso 否")
)

func isYes(cell string) bool {
	return cell != "" && (slices.Contains(yesWords, fold(cell)) || equals(cell, 1))
}

func isNo(cell string) bool {
	return cell == "" || slices.Contains(noWords, fold(cell)) || equals(cell, 0)
}

// equals reports whether a cell holds the given number, in any format that a spreadsheet may use, such as 1, 1.0 or 1,00.
func equals(cell string, number float64) bool {
	written, err := strconv.ParseFloat(strings.Replace(fold(cell), ",", ".", 1), 64)
	return err == nil && written == number
}

// isMarked reports whether an entry's yes-or-no cell says yes. The mark's own word, such as "natural", also means yes.
func (r *reader) isMarked(e entry, itsRole role) bool {
	cell := e.cells[itsRole]
	switch {
	case isNo(cell):
		return false
	case isYes(cell), titleWords[fold(cell)] == markWords[itsRole]:
		return true
	}
	r.note("line %d: %.24q is neither yes nor no, so it makes no mark", e.line, cell)
	return false
}

// markWords has a key for each yes-or-no role. Its value is the role under which titleWords lists the words for that mark.
var markWords = map[role]role{
	voided: voided, playersPair: playersPair, bankersPair: playersPair,
	playersNatural: playersNatural, bankersNatural: playersNatural, eitherNatural: playersNatural,
}

// addMarks copies an entry's pair and natural marks to its round. It adds a note for a mark that cannot apply.
func (r *reader) addMarks(e entry, rounds []roads.Round) {
	playerPair, bankerPair := r.isMarked(e, playersPair), r.isMarked(e, bankersPair)
	natural := r.isMarked(e, eitherNatural) || r.isMarked(e, playersNatural) || r.isMarked(e, bankersNatural)
	if len(rounds) != 1 {
		if playerPair || bankerPair || natural {
			r.note("line %d: a pair or a natural beside %d results makes no mark", e.line, len(rounds))
		}
		return
	}
	round := &rounds[0]
	round.PlayerPair = round.PlayerPair || playerPair
	round.BankerPair = round.BankerPair || bankerPair
	hasCards := len(e.cells[playersCards]) > 1
	switch {
	case !natural || round.Natural:
	case hasCards || round.Total != UnknownTotal && round.Total < 8:
		r.note("line %d: the hands are no natural, so that mark is left out", e.line)
	default:
		round.Natural = true
	}
}

var starredResult = regexp.MustCompile(`\pL\*`)

// noteStar adds a note for a starred result such as "B*". The star could mean a pair, a natural or a bet, so it is ignored.
func (r *reader) noteStar(line int, text string) {
	if strings.Contains(text, "*") && starredResult.MatchString(text) {
		r.note("line %d: the * after a result makes no mark", line)
	}
}
