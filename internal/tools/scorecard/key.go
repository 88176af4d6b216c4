package scorecard

import (
	"fmt"
	"regexp"
	"strings"
)

// Key is the value of --key: the meanings of a file's own tokens. They take precedence over the built-in vocabulary.
type Key map[string]meaning

var spacedEquals = regexp.MustCompile(` *= *`)

// UnmarshalText reads pairs such as "1=banker,0=player,2=tie".
func (k *Key) UnmarshalText(text []byte) error {
	*k = Key{}
	shortNames := map[string]meaning{"b": banker, "p": player, "t": tie, "skip": filler}
	pairs := spacedEquals.ReplaceAllString(fold(string(text)), "=")
	for pair := range strings.FieldsFuncSeq(pairs, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
		at := max(strings.LastIndex(pair, "="), 0)
		token := pair[:at]
		name := strings.TrimPrefix(pair[at:], "=")
		means := max(shortNames[name], vocabulary[name])
		if tokens := tokensIn(token); len(tokens) != 1 || tokens[0] != token || means == unknown {
			return fmt.Errorf("%.24q must be a word, number or symbol, then =, then banker, player, tie, shoe or skip", pair)
		}
		if (*k)[token] != unknown {
			return fmt.Errorf("%.24q is there twice", token)
		}
		(*k)[token] = means
	}
	return nil
}
