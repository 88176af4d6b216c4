package players

import (
	"context"
	"fmt"
	mathrand "math/rand/v2"
	"regexp"

	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

const longestNickname = 20

// gems are the words that random nicknames start with. They read well in every language of the pages.
var gems = [...]string{"Jade", "Onyx", "Opal", "Topaz", "Rubin", "Agat", "Coral", "Lapis"}

// RandomNickname returns a nickname such as "Opal4821".
func RandomNickname() string {
	return fmt.Sprintf("%s%d", gems[mathrand.IntN(len(gems))], 1000+mathrand.IntN(9000))
}

// CheckNickname returns a nickname in the form in which it is stored, or refuses it.
func CheckNickname(nickname string) (string, error) {
	line, err := plaintext.Line(nickname, longestNickname)
	if err != nil {
		return "", refusal.Invalid("bad_nickname", "The nickname %s.", err)
	}
	return line, nil
}

// Rename changes a player's nickname at the player's own request.
func Rename(ctx context.Context, db *store.Store, player ledger.PlayerID, nickname string) error {
	nickname, err := CheckNickname(nickname)
	if err != nil {
		return err
	}
	if imitatesTag(nickname) {
		return refusal.Invalid("bad_nickname", "The nickname holds something that looks like a player's tag.")
	}
	return db.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(`UPDATE players SET nickname = ?, folded = ? WHERE id = ? AND erased_at IS NULL`, nickname, folded(nickname), player)
	})
}

// folded returns the copy of a nickname that searches compare. It is stored because SQL's lower() changes only ASCII letters.
func folded(nickname string) string { return plaintext.Fold(nickname) }

var (
	// invisible matches spaces, combining marks and formatting characters.
	invisible = regexp.MustCompile(`[\pZ\pM\p{Cf}]`)
	// tagLike matches a number sign or a musical sharp, followed by as many characters as the shortest tag has.
	tagLike = regexp.MustCompile(`[#♯]([0-9A-Za-z]{5})`)
)

// imitatesTag reports whether part of a nickname reads as a player's tag, as in "Ana #K7M2Q". It cannot know every
// look-alike letter, so the pages also draw the real tag in a style that a nickname cannot have.
func imitatesTag(nickname string) bool {
	plain := invisible.ReplaceAllString(norm.NFKD.String(nickname), "")
	for _, match := range tagLike.FindAllStringSubmatch(plain, -1) {
		if _, isTag := ledger.PlayerWithTag(match[1]); isTag {
			return true
		}
	}
	return false
}
