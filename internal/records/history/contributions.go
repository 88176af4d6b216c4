package history

import (
	"math/big"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/store"
)

// Contributions works out what rounds have put into pools. It remembers each set of terms that it has read, by its hash.
type Contributions map[string]game.Contribution

func contributesNothing(ledger.Denomination, []game.SettledBet, bool) turnover.Total {
	return turnover.Total{}
}

// Under returns the contribution of the rounds of a game that were played under the terms with a hash.
func (c Contributions) Under(tx *store.Tx, gameName string, termsHash []byte) (game.Contribution, error) {
	if known := c[string(termsHash)]; known != nil {
		return known, nil
	}
	g, isKnown := games.Named(gameName)
	if !isKnown || g.Contributions == nil {
		return contributesNothing, nil
	}
	var terms []byte
	if err := tx.One(`SELECT terms FROM terms WHERE hash = ?`, []any{termsHash}, &terms); err != nil {
		return nil, err
	}
	contribution, err := g.Contributions(terms)
	c[string(termsHash)] = contribution
	return contribution, err
}

// exactAmount writes a number of [ledger.PartsPerCent] as a decimal, with two to eight decimals.
func exactAmount(parts turnover.Total) string {
	const decimals, optionalDecimals = 8, 6
	amount, _ := new(big.Rat).SetString(parts.Digits()) // They are digits.
	text := amount.Quo(amount, big.NewRat(100*ledger.PartsPerCent, 1)).FloatString(decimals)
	cents := len(text) - optionalDecimals
	return text[:cents] + strings.TrimRight(text[cents:], "0")
}
