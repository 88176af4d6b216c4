package table

import (
	"cmp"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const winnersNamed = 5

type gainer struct {
	ledger.Purse
	returned money.Amount
}

// readWinners returns the winners of the last of those rounds that belongs to the book, or nil if there are none. The nicknames
// are read here, and not by the game, so that they stay out of the journal.
func readWinners(tx *store.Tx, book string, rounds []store.Round) (*wire.Winners, error) {
	var last store.Round
	for _, round := range rounds {
		if round.ID.Book == book {
			last = round
		}
	}
	gainers := gainersOf(last)
	if len(gainers) == 0 {
		return nil, nil //nolint:nilnil // Having no winners is an answer, not a failure.
	}
	winners := &wire.Winners{Round: last.ID.String(), Players: len(gainers)}
	for _, each := range gainers {
		winners.Mixed = winners.Changed(each.Denomination, 0, each.returned)
	}
	top := gainers[:min(len(gainers), winnersNamed)]
	ids := make([]ledger.PlayerID, len(top))
	for i, each := range top {
		ids[i] = each.Player
	}
	players, err := tx.Players(ids)
	for _, each := range top {
		won := ledger.MixedOf(each.Denomination, each.returned)
		winners.Top = append(winners.Top, wire.TopWinner{Nickname: players[each.Player].Nickname, Tag: each.Player.Tag(), Mixed: won})
	}
	return winners, err
}

// gainersOf returns those who got back more from a round than they staked, highest value first. A voided round has none.
func gainersOf(round store.Round) (gainers []gainer) {
	for _, result := range round.Results {
		if staked, returned := game.Totals(result.Bets); returned > staked && !round.Void {
			gainers = append(gainers, gainer{result.Purse, returned})
		}
	}
	slices.SortFunc(gainers, func(a, b gainer) int {
		return cmp.Or(cmp.Compare(b.Value(b.returned), a.Value(a.returned)), cmp.Compare(a.Player, b.Player))
	})
	return gainers
}
