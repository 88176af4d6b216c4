package scorecard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
)

// passage is a list from one mark of a new shoe to the next.
type passage struct {
	name    string
	rounds  []roads.Round
	lines   []listLine
	numbers []number
}

// listLine is a line with results, from first to before end.
type listLine struct {
	number, first, end int
	afterEmptyLine     bool
}

// number is one that stands in a list, before the round at that place.
type number struct {
	value, place, line int
	startsLine         bool
}

// list is a file that is words and letters rather than columns.
type list struct {
	*reader

	passages []*passage
	// numbers counts those of all passages.
	numbers int
}

var (
	rule = regexp.MustCompile(`^\s*[-=_*~]{3,}\s*$`)
	// label is a list's own number, even where the key gives numbers a meaning.
	label = regexp.MustCompile(`^\s*#?(\d+)[.):]\s`)
)

func (r *reader) readList(lines []string) {
	l := &list{reader: r, passages: []*passage{{}}}
	afterEmptyLine := false
	for i, line := range lines {
		if r.hasStopped {
			return
		}
		if strings.Trim(line, " \t,;") == "" {
			afterEmptyLine = true
			continue
		}
		before := l.last()
		first := len(before.rounds)
		if l.readLine(i+1, line); before == l.last() && len(before.rounds) > first {
			before.lines = append(before.lines, listLine{i + 1, first, len(before.rounds), afterEmptyLine})
			afterEmptyLine = false
			l.clock.see(instantIn(fold(line)))
		}
	}
	if r.hasStopped {
		return
	}
	var passages []*passage
	for _, p := range l.passages {
		if len(p.rounds) > 0 {
			passages = append(passages, l.followNumbers(p)...)
		} else if len(p.numbers) > 0 {
			l.refuseSign(p.numbers[0].line, "0")
		}
	}
	l.divide(passages)
}

func (l *list) last() *passage { return l.passages[len(l.passages)-1] }

func (l *list) hasBegun() bool { return len(l.passages) > 1 || len(l.last().rounds) > 0 }

func (l *list) readLine(line int, written string) {
	text := fold(written)
	signs := signsIn(text)
	switch {
	case isComment(written) && slices.ContainsFunc(signs, l.spellsResults):
		l.note("line %d is taken for a comment: %.60q", line, written)
	case rule.MatchString(text), l.areShoeMark(signs) && !l.hasKeyedNumbers(signs):
		l.passages = append(l.passages, &passage{name: strings.Trim(written, " \t#:,;-=_*~\"")})
	case isComment(written):
	case !l.hasBegun() && l.isTitle(signs) && !label.MatchString(text):
		l.note("line %d is taken for a title: %.60q", line, written)
	case !l.hasBegun() && strings.TrimSpace(text) == "punto banco" && l.options.Key == nil:
		l.refuse(line, "this can be a title or two results: use --skip %d, or write a comma in it", line)
	case !l.readHands(line, text):
		if numbered := label.FindStringSubmatch(text); numbered != nil {
			l.noteNumber(line, numbered[1], true)
			signs = signsIn(text[len(numbered[0]):])
		}
		l.noteStar(line, text)
		l.readSigns(line, signs)
	}
}

func (r *reader) spellsResults(sign string) bool {
	return slices.ContainsFunc(r.meaningsOf(sign), meaning.isResult)
}

// isTitle wants a real word, and no result. A slip in the first results must not pass for one.
func (r *reader) isTitle(signs []string) bool {
	isWord := func(sign string) bool {
		isInitials := 2*len(strings.Map(unlessInitial, sign)) <= len(sign) || strings.Trim(sign, "rbg") == ""
		return len(sign) >= 3 && !isNumber(sign) && !isInitials && !slices.Contains(colours, sign)
	}
	isResult := func(sign string) bool { return r.wordMeans(sign).isResult() || strings.Trim(sign, alphabets[0]) == "" }
	isKnown := len(signs) == 1 && (titleWords[signs[0]] != ignored || signs[0] == "baccarat" || signs[0] == "bacara")
	return isKnown || len(signs) > 1 && slices.ContainsFunc(signs, isWord) && !slices.ContainsFunc(signs, isResult)
}

func (l *list) readSigns(line int, signs []string) {
	onlyFillers := true
	for i := 0; i < len(signs) && !l.hasStopped; i++ {
		if isNumber(signs[i]) && l.meaningsOf(signs[i]) == nil {
			l.noteNumber(line, signs[i], onlyFillers)
			onlyFillers = false
			continue
		}
		for _, means := range l.use(line, signs[i]) {
			switch onlyFillers = onlyFillers && means == filler; {
			case means.isResult():
				l.last().rounds = append(l.last().rounds, resultOnly(means))
			case means == newShoe:
				i += l.startShoe(line, signs[i+1:])
			}
		}
	}
}

// startShoe takes the shoe's number from before its word, as in Chinese, or from after it. It returns the signs used.
func (l *list) startShoe(line int, after []string) (used int) {
	old, next := l.last(), &passage{}
	if n := len(old.numbers) - 1; n >= 0 && old.numbers[n].line == line && old.numbers[n].place == len(old.rounds) {
		next.name, old.numbers = strconv.Itoa(old.numbers[n].value), old.numbers[:n]
	} else if len(after) > 0 && isNumber(after[0]) {
		next.name, used = after[0], 1
	}
	l.passages = append(l.passages, next)
	if len(l.passages) > mostLines {
		l.refuseSize(line, mostShoes, "shoes")
	}
	return used
}

func (l *list) noteNumber(line int, sign string, startsLine bool) {
	// A number that is too long counts as none of a list's own.
	value, _ := strconv.Atoi(sign)
	l.numbers++
	switch p := l.last(); {
	case l.options.SkipNumbers:
		l.used.skipNumbers = true
	case l.numbers > mostRounds:
		l.refuseSign(line, sign)
		l.hasStopped = true
	default:
		p.numbers = append(p.numbers, number{value, len(p.rounds), line, startsLine})
	}
}

func resultOnly(means meaning) roads.Round {
	return roads.Round{Winner: baccarat.Side(means), Total: UnknownTotal}
}

// readHands reads a line such as "3. Player 9S KD = 9, Banker 2H 5C = 7: Player", and reports whether it is one.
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
	roles := map[meaning]role{player: playersCards, banker: bankersCards}
	first, second := l.meaningsOf(parts[2]), l.meaningsOf(parts[4])
	if len(first) != 1 || len(second) != 1 || roles[first[0]]+roles[second[0]] != playersCards+bankersCards {
		return false
	}
	if parts[1] != "" {
		l.noteNumber(line, parts[1], true)
	}
	e := entry{line: line}
	e.cells[roles[first[0]]], e.cells[roles[second[0]]], e.cells[result] = parts[3], parts[5], parts[6]
	l.last().rounds = append(l.last().rounds, l.roundsOf(e)...)
	return true
}

const (
	// longestHandsLine spares a long list of results the search for hands.
	longestHandsLine = 1000

	writtenCard = `(?:10|[2-9atjqk])[cdhs♣♦♥♠]?`
	namedHand   = `(\pL+)[\s:=]+(` + writtenCard + `(?:[\s,-]+` + writtenCard + `){1,2})(?:\s*(?:=\s*\d|\(\d\)))?`
)

var handsLine = regexp.MustCompile(`^\s*(?:#?(\d+)[.):]?\s+)?` + namedHand + `[\s,;|/-]+(?:vs\.?\s+)?` + namedHand + `([\s,;:|>→-].*)?$`)

// totalsLine is one such as "Banker 7 - Player 5", with the groups of handsLine.
var totalsLine = regexp.MustCompile(`^\s*(?:#?(\d+)[.):]?\s+)?(\pL{4,})[\s:=]+(\d)[\s,;:|/-]+(?:vs\.?\s+)?(\pL{4,})[\s:=]+(\d)(\D*)$`)

func (r *reader) isTotalsLine(text string) bool {
	parts := totalsLine.FindStringSubmatch(fold(clipped(text)))
	return parts != nil && r.isOneResult(parts[2]) && r.isOneResult(parts[4]) && r.options.Column == ""
}

// hasKeyedNumbers is true of "Shoe 2: 1 0 1", where the numbers after the first are results.
func (l *list) hasKeyedNumbers(signs []string) bool {
	first := slices.IndexFunc(signs, isNumber)
	return first >= 0 && slices.ContainsFunc(signs[first+1:], l.spellsResults)
}
