package ledger

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Players and operators remember tags, so nothing in this file may change the tag of any number.
const (
	// tagLetters has no vowel, so that no tag is a word, and no letter that looks like a digit.
	tagLetters = "CDFGHJKMNPQRTVWX"
	tagSymbols = tagLetters + "23456789"
	// shortestTag is enough for the first 5.3 million players. Later ones get longer tags.
	shortestTag = 5
	longestTag  = 14
	tagRounds   = 2
)

// Tag returns the short public name that tells a player from others with the same nickname, such as "K7M2Q".
//
// It is the player's number, written in symbols and scrambled in a way that can be undone. So no two players share a tag,
// nothing has to be stored, and neighbouring numbers get unrelated tags. It is no secret: see [PlayerWithTag].
func (id PlayerID) Tag() string {
	var digits []int
	rest := uint64(id)
	for len(digits) < shortestTag-1 || rest >= uint64(len(tagLetters)) {
		digits = append(digits, int(rest%uint64(len(tagSymbols))))
		rest /= uint64(len(tagSymbols))
	}
	digits = append(digits, int(rest))
	slices.Reverse(digits)
	for step := range tagRounds * len(digits) {
		scramble(digits, step, 1)
	}
	tag := make([]byte, len(digits))
	for i, digit := range digits {
		tag[i] = tagSymbols[digit]
	}
	return string(tag)
}

// PlayerWithTag returns the number that has a tag, which can be in either case and start with "#". It reports false for a
// text that is no number's tag, and does not know whether there is such a player.
func PlayerWithTag(text string) (PlayerID, bool) {
	tag := strings.ToUpper(strings.TrimPrefix(text, "#"))
	if len(tag) < shortestTag || len(tag) > longestTag {
		return 0, false
	}
	digits := make([]int, len(tag))
	for i := range digits {
		digits[i] = strings.IndexByte(symbolsAt(i), tag[i])
		if digits[i] < 0 {
			return 0, false
		}
	}
	for step := tagRounds*len(digits) - 1; step >= 0; step-- {
		scramble(digits, step, -1)
	}
	const base = PlayerID(len(tagSymbols))
	var id PlayerID
	for _, digit := range digits {
		if id > (math.MaxInt64-PlayerID(digit))/base {
			return 0, false
		}
		id = id*base + PlayerID(digit)
	}
	// A small number has only its shortest tag.
	if id.Tag() != tag {
		return 0, false
	}
	return id, true
}

// symbolsAt returns the symbols for a place in a tag. The first is a letter, so that a tag never looks like a number.
func symbolsAt(place int) string {
	if place == 0 {
		return tagLetters
	}
	return tagSymbols
}

// scramble is one step of a Feistel network. It adds a hash of the other digits to one digit or, with a sign of -1, takes it off.
func scramble(digits []int, step, sign int) {
	place := step % len(digits)
	others := []byte{byte(step)}
	for i, digit := range digits {
		if i != place {
			others = append(others, byte(digit))
		}
	}
	hash := sha256.Sum256(others)
	base := len(symbolsAt(place))
	shift := int(binary.BigEndian.Uint16(hash[:])) % base
	digits[place] = (digits[place] + sign*shift + base) % base
}
