package scorecard

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// moments are dates and times of day, which say nothing of the roads.
var moments = regexp.MustCompile(`\b(\d{4}[-/]\d\d?[-/]\d\d?(t[\d:.]+z?)?|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d(:\d\d)?( ?[ap]m)?)\b`)

// mayHaveMoment is a quick test that spares most texts the search for moments, each of which has a sign between two digits.
func mayHaveMoment(text string) bool {
	for i := 2; i < len(text); i++ {
		if isDigit(rune(text[i])) && isDigit(rune(text[i-2])) && strings.IndexByte("-/.:", text[i-1]) >= 0 {
			return true
		}
	}
	return false
}

const separators = ",;|/\\-‐–—_.:()[]{}\"'`“”‘’«»、。>→#*•·"

// signsIn splits a folded text into words, numbers and single symbols, and drops what separates them.
func signsIn(text string) (signs []string) {
	if mayHaveMoment(text) {
		text = moments.ReplaceAllString(text, " ")
	}
	isLetter := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Han, r) }
	for before := ' '; text != ""; {
		if len(signs) == mostSigns {
			// This stands for the rest. It is no result, so the line cannot pass for a whole one.
			return append(signs, "?")
		}
		first, length := utf8.DecodeRuneInString(text)
		extend := func(belongs func(rune) bool) { length = len(text) - len(strings.TrimLeftFunc(text[length:], belongs)) }
		isMinus := first == '-' && len(text) > 1 && isDigit(rune(text[1])) && strings.ContainsRune(" \t,;[", before)
		switch {
		case isLetter(first):
			extend(isLetter)
		case isDigit(first) || isMinus:
			extend(isDigit)
		}
		if isMinus || !unicode.IsSpace(first) && !strings.ContainsRune(separators, first) {
			signs = append(signs, text[:length])
		}
		before, text = first, text[length:]
	}
	return signs
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isNumber(sign string) bool { return sign != "" && isDigit(rune(sign[len(sign)-1])) }

// isComment is true of "# Tuesday" and not of "#1 Banker" or of a table's title "#,Result".
func isComment(line string) bool {
	rest, marked := strings.CutPrefix(strings.TrimSpace(line), "#")
	rest = strings.TrimLeft(rest, " ")
	return marked && (rest == "" || !strings.ContainsRune("0123456789,;|\t", rune(rest[0])))
}
