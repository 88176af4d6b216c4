package scorecard

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// moments matches dates and times of day. They can show the order of the rounds, but are never results.
var moments = regexp.MustCompile(`\b(\d{4}[-/]\d\d?[-/]\d\d?(t[\d:.]+z?)?|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d(:\d\d)?( ?[ap]m)?)\b`)

// mayHaveMoment is a cheap test that rules out most texts before the slow search with moments. Every date or time has
// a punctuation mark between two digits.
func mayHaveMoment(text string) bool {
	for i := 2; i < len(text); i++ {
		if isDigit(rune(text[i])) && isDigit(rune(text[i-2])) && strings.IndexByte("-/.:", text[i-1]) >= 0 {
			return true
		}
	}
	return false
}

const separators = ",;|/\\-‐–—_.:()[]{}\"'`“”‘’«»、。>→#*•·"

// tokensIn splits a folded text into words, numbers and single symbols. It drops separators, dates and times.
// Each Chinese character is a token of its own.
func tokensIn(text string) (tokens []string) {
	if mayHaveMoment(text) {
		text = moments.ReplaceAllString(text, " ")
	}
	isLetter := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Han, r) }
	before := ' '
	for text != "" {
		if len(tokens) == mostTokens {
			// The "?" stands for the rest of the line. It is not a result, so the line is refused and not silently cut short.
			return append(tokens, "?")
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
			tokens = append(tokens, text[:length])
		}
		before = first
		text = text[length:]
	}
	return tokens
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isNumber(token string) bool { return token != "" && isDigit(rune(token[len(token)-1])) }

// isComment reports whether a line is a comment, such as "# Tuesday". "#1 Banker" and the column titles "#,Result" are not.
func isComment(line string) bool {
	rest, marked := strings.CutPrefix(strings.TrimSpace(line), "#")
	rest = strings.TrimLeft(rest, " ")
	return marked && (rest == "" || !strings.ContainsRune("0123456789,;|\t", rune(rest[0])))
}
