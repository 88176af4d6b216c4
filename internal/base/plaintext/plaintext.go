// Package plaintext admits what people type for others to read: nicknames, chat, names and reasons.
package plaintext

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Line returns text as one trimmed line in NFC, of 1 to limit characters in any script. It escapes nothing:
// whoever shows the text shows it as text. An error completes the sentence "The nickname …".
func Line(text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("is not UTF-8")
	}
	line := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	switch {
	case utf8.RuneCountInString(line) > limit:
		return "", fmt.Errorf("is longer than %d characters", limit)
	case strings.ContainsFunc(line, steersDisplay):
		return "", errors.New("holds a control character")
	case !strings.ContainsFunc(line, isVisible):
		return "", errors.New("is empty")
	}
	return line, nil
}

// steersDisplay is true of what could reach beyond the text: terminal escapes, and overrides of the writing direction.
// Joiners and direction marks pass, since Persian, Hebrew and emoji need them.
func steersDisplay(r rune) bool {
	return unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

func isVisible(r rune) bool {
	const brailleBlank = '\u2800'
	return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}
