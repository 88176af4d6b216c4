package jackpot

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

// House is the name of the house's own account, as the source or the destination of a [Move].
const House = "house"

// Move is a correction of the pools by hand.
type Move struct {
	From   string       `json:"from" enum:"clubs,diamonds,hearts,spades,house"`
	To     string       `json:"to" enum:"clubs,diamonds,hearts,spades,house"`
	Amount money.Amount `json:"amount" doc:"In the base currency."`
}

func (m Move) String() string { return fmt.Sprintf("%s from %s to %s", m.Amount, m.From, m.To) }

// Move validates a move, and books it in outcome. While the jackpot is on, no pool can fall below its starting value, because
// the house would fill it up again.
func (p Pools) Move(outcome *game.Outcome, terms Terms, move Move) error {
	var from, to Level
	isFromPool := from.UnmarshalText([]byte(move.From)) == nil
	isToPool := to.UnmarshalText([]byte(move.To)) == nil
	switch {
	case move.From == move.To || !isFromPool && move.From != House || !isToPool && move.To != House:
		return refusal.Invalid("malformed", "The money moves from one of clubs, diamonds, hearts, spades and house to another.")
	case move.Amount <= 0 || move.Amount > game.LargestLimit:
		return refusal.Invalid("bad_amount", "The amount must be 0.01 to %s.", game.LargestLimit)
	}
	p.noteReadings(outcome)
	if isFromPool {
		if spare := max(p.Held[from]-terms.floor(from), 0); move.Amount > spare {
			const sentence = "The pool %s can give at most %s. It keeps its starting value unless the jackpot is switched off."
			return refusal.Conflict("pool_too_small", sentence, from, spare)
		}
		outcome.CorrectPool(from.Pool(), -move.Amount)
	}
	if isToPool {
		outcome.CorrectPool(to.Pool(), move.Amount)
	}
	return nil
}
