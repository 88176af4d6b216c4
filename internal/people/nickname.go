package people

import (
	"regexp"

	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

var (
	unseen = regexp.MustCompile(`[\pZ\pM\p{Cf}]`)
	// afterHash matches a number sign, or a sharp, and as many characters as the shortest tag has.
	afterHash = regexp.MustCompile(`[#♯]([0-9A-Za-z]{5})`)
)

// imitatesTag reports whether a nickname has something in it that reads as a player's tag, such as "Ana #K7M2Q".
// It cannot know every look-alike letter, so the pages also draw the real tag in a way that no text can.
func imitatesTag(nickname string) bool {
	plain := unseen.ReplaceAllString(norm.NFKD.String(nickname), "")
	for _, match := range afterHash.FindAllStringSubmatch(plain, -1) {
		if _, isTag := ledger.PlayerWithTag(match[1]); isTag {
			return true
		}
	}
	return false
}
