package office

import (
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

const prizesShown = 100

type jackpotsPage struct {
	Pools  []reports.Pool
	Prizes []history.Prize
}

func (o *Office) jackpots(v visit) (answer, error) {
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (jackpotsPage, error) {
		pools, err := reports.Pools(tx)
		if err != nil {
			return jackpotsPage{}, err
		}
		prizes, err := history.Prizes(tx, prizesShown)
		return jackpotsPage{Pools: pools, Prizes: prizes}, err
	})
	return show("jackpots", "Jackpots", page), err
}
