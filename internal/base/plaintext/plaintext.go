// Package plaintext validates and normalises text that one person types and others read: nicknames, chat messages,
// names and reasons.
package plaintext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Line returns text as a single line in Unicode NFC, trimmed, with each run of white space replaced by one space.
// It fails if the line is longer than limit characters, has a control character, or has nothing visible in it.
// The error's text completes a sentence such as "The nickname …".
//
// Line does not escape HTML or anything else. That is the job of the code that displays the text.
func Line(text string, limit int) (string, error) {
	if !utf8.ValidString(text) {
		return "", errors.New("is not UTF-8")
	}
	line := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	switch {
	case utf8.RuneCountInString(line) > limit:
		return "", fmt.Errorf("is longer than %d characters", limit)
	case strings.ContainsFunc(line, isControl):
		return "", errors.New("holds a control character")
	case !strings.ContainsFunc(line, isVisible):
		return "", errors.New("is empty")
	}
	return line, nil
}

// plainI makes one letter of the four forms of i that Turkish has, since the language of a name is not known.
var plainI = strings.NewReplacer("i\u0307", "i", "ı", "i")

// Fold returns the same text for all spellings of a name that differ only in case, width or white space, in any script.
// So "Straße" and "STRASSE" have one fold, and so have "Οδός" and "ΟΔΌΣ". Accents still count.
func Fold(text string) string {
	spaced := strings.Join(strings.Fields(norm.NFKC.String(text)), " ")
	return plainI.Replace(norm.NFKC.String(cases.Fold().String(spaced)))
}

// Contains reports whether text contains part, ignoring the differences that [Fold] ignores.
func Contains(text, part string) bool { return part == "" || strings.Contains(Fold(text), Fold(part)) }

// IndexOfName returns the index of the item with that name, or -1. It ignores the differences that [Fold] ignores, but prefers an
// exact match. A database of the first release can have two names that differ only in the case of a letter outside ASCII.
func IndexOfName[Item any](items []Item, nameOf func(Item) string, name string) int {
	if i := slices.IndexFunc(items, func(item Item) bool { return nameOf(item) == name }); i >= 0 {
		return i
	}
	folded := Fold(name)
	return slices.IndexFunc(items, func(item Item) bool { return Fold(nameOf(item)) == folded })
}

// isControl reports whether r could affect the display of the text around it: a control character, such as the start of
// a terminal escape, or a bidirectional embedding, override or isolate. Joiners and direction marks are allowed, because
// Persian, Hebrew and emoji need them.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

func isVisible(r rune) bool {
	const brailleBlank = '\u2800'
	return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}
