package scorecard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/baccarat/roads"
)

// passage is the part of a list between two shoe boundaries. It may still turn out to hold several shoes.
type passage struct {
	name    string
	rounds  []roads.Round
	lines   []listLine
	numbers []number
}

// listLine is a line that has results. They are the passage's rounds[first:end].
type listLine struct {
	number, first, end int
	afterEmptyLine     bool
}

// number is a number that is written in a list. place is the index in the passage of the round that follows it.
type number struct {
	value, place, line int
	startsLine         bool
}

// list reads a file as free text, in which results are words or letters and there are no columns.
type list struct {
	*reader

	passages []*passage
	// numbers is the count of numbers in all passages.
	numbers int
}

var (
	horizontalRule = regexp.MustCompile(`^\s*[-=_*~]{3,}\s*$`)
	// listLabel matches the "3. " or "#3) " that numbers a line. It is never a result, even if --key gives numbers a meaning.
	listLabel = regexp.MustCompile(`^\s*#?(\d+)[.):]\s`)
)

// readList reads the file as a list. This is the fallback for text that is neither JSON nor a table.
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
		l.readLine(i+1, line)
		if before == l.last() && len(before.rounds) > first {
			before.lines = append(before.lines, listLine{i + 1, first, len(before.rounds), afterEmptyLine})
			afterEmptyLine = false
			l.timeOrder.see(instantIn(fold(line)))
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
			l.refuseToken(p.numbers[0].line, "0")
		}
	}
	l.divide(passages)
}

func (l *list) last() *passage { return l.passages[len(l.passages)-1] }

func (l *list) hasBegun() bool { return len(l.passages) > 1 || len(l.last().rounds) > 0 }

// readLine reads one line of a list, which is a comment, a shoe boundary, a title, a pair of hands, or results.
func (l *list) readLine(line int, written string) {
	text := fold(written)
	tokens := tokensIn(text)
	switch {
	case isComment(written) && slices.ContainsFunc(tokens, l.spellsResults):
		l.note("line %d is taken for a comment: %.60q", line, written)
	case horizontalRule.MatchString(text), l.areShoeBoundary(tokens) && !l.hasKeyedNumbers(tokens):
		l.passages = append(l.passages, &passage{name: strings.Trim(written, " \t#:,;-=_*~\"")})
	case isComment(written):
	case !l.hasBegun() && l.isTitle(tokens) && !listLabel.MatchString(text):
		l.note("line %d is taken for a title: %.60q", line, written)
	case !l.hasBegun() && strings.TrimSpace(text) == "punto banco" && l.options.Key == nil:
		l.refuse(line, "this can be a title or two results: use --skip %d, or write a comma in it", line)
	case !l.readHands(line, text):
		if numbered := listLabel.FindStringSubmatch(text); numbered != nil {
			l.noteNumber(line, numbered[1], true)
			tokens = tokensIn(text[len(numbered[0]):])
		}
		l.noteStar(line, text)
		l.readTokens(line, tokens)
	}
}

// spellsResults reports whether a token stands for at least one result.
func (r *reader) spellsResults(token string) bool {
	return slices.ContainsFunc(r.meaningsOf(token), meaning.isResult)
}

// isTitle reports whether a line's tokens are a heading: one known word such as "Results", or several tokens with a real
// word and no result among them. It is strict, so that a typing error in the first results is not skipped as a heading.
func (r *reader) isTitle(tokens []string) bool {
	isWord := func(token string) bool {
		// A token that is at least half B, P and T, or that has only the initials of colours, is more likely a run of results.
		isInitials := 2*len(strings.Map(unlessInitial, token)) <= len(token) || strings.Trim(token, "rbg") == ""
		return len(token) >= 3 && !isNumber(token) && !isInitials && !slices.Contains(colours, token)
	}
	isResult := func(token string) bool {
		return r.wordMeans(token).isResult() || strings.Trim(token, alphabets[0]) == ""
	}
	isKnown := len(tokens) == 1 && (titleWords[tokens[0]] != ignored || tokens[0] == "baccarat" || tokens[0] == "bacara")
	return isKnown || len(tokens) > 1 && slices.ContainsFunc(tokens, isWord) && !slices.ContainsFunc(tokens, isResult)
}

func (l *list) readTokens(line int, tokens []string) {
	onlyFillers := true // whether the line has had only words such as "Round" so far
	for i := 0; i < len(tokens) && !l.hasStopped; i++ {
		if isNumber(tokens[i]) && l.meaningsOf(tokens[i]) == nil {
			l.noteNumber(line, tokens[i], onlyFillers)
			onlyFillers = false
			continue
		}
		for _, means := range l.consume(line, tokens[i]) {
			onlyFillers = onlyFillers && means == filler
			switch {
			case means.isResult():
				l.last().rounds = append(l.last().rounds, resultOnly(means))
			case means == newShoe:
				i += l.startShoe(line, tokens[i+1:])
			}
		}
	}
}

// startShoe starts a new passage at a word such as "shoe". The shoe's name is the number before that word, as in Chinese,
// or else the number after it. after is the rest of the line, and startShoe returns how many of those tokens it used.
func (l *list) startShoe(line int, after []string) (used int) {
	old, next := l.last(), &passage{}
	if n := len(old.numbers) - 1; n >= 0 && old.numbers[n].line == line && old.numbers[n].place == len(old.rounds) {
		next.name = strconv.Itoa(old.numbers[n].value)
		old.numbers = old.numbers[:n]
	} else if len(after) > 0 && isNumber(after[0]) {
		next.name = after[0]
		used = 1
	}
	l.passages = append(l.passages, next)
	if len(l.passages) > mostLines {
		l.refuseSize(line, mostShoes, "shoes")
	}
	return used
}

// noteNumber records a number that is not a result, for followNumbers to check.
func (l *list) noteNumber(line int, token string, startsLine bool) {
	// A number that overflows an int gets a value that no numbering of rounds reaches.
	value, _ := strconv.Atoi(token)
	l.numbers++
	switch p := l.last(); {
	case l.options.SkipNumbers:
		l.used.skipNumbers = true
	case l.numbers > mostRounds:
		l.refuseToken(line, token)
		l.hasStopped = true
	default:
		p.numbers = append(p.numbers, number{value, len(p.rounds), line, startsLine})
	}
}

func resultOnly(means meaning) roads.Round {
	return roads.Round{Winner: baccarat.Side(means), Total: UnknownTotal}
}

// hasKeyedNumbers reports whether results follow the first number in a line, as in "Shoe 2: 1 0 1" with a --key for digits.
func (l *list) hasKeyedNumbers(tokens []string) bool {
	first := slices.IndexFunc(tokens, isNumber)
	return first >= 0 && slices.ContainsFunc(tokens[first+1:], l.spellsResults)
}
