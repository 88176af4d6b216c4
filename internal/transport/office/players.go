package office

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

type playersPage struct {
	Query   string
	Players paged[reports.Account]
	Debts   []wire.Debt
}

// findAccounts returns the accounts of the players whom the form searches for.
func (o *Office) findAccounts(v visit) ([]reports.Account, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]reports.Account, error) {
		return reports.FindAccounts(tx, v.operator, strings.TrimSpace(v.FormValue("q")), v.cursor(), rowsToRead)
	})
}

func (o *Office) players(v visit) (answer, error) {
	accounts, err := o.findAccounts(v)
	if err != nil {
		return answer{}, err
	}
	debts, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (wire.Debts, error) { return history.Debts(tx, v.operator) })
	if err != nil {
		return answer{}, err
	}
	page := playersPage{
		Query:   v.FormValue("q"),
		Players: pageOf(v, accounts, func(a reports.Account) int64 { return int64(a.ID) }),
		Debts:   debts.Debts,
	}
	return show("players", "Players", page), nil
}

func (o *Office) playersAsCSV(v visit) (answer, error) {
	return wholeList[reports.Account]{
		name: "players.csv",
		headings: []string{
			"player", "nickname", "operators_id", "since", "balance", "paid_in", "debt", "net", "state", "tag", "operator", "currency",
		},
		read: func(tx *store.Tx, start int64, limit int) ([]reports.Account, error) {
			return reports.FindAccounts(tx, v.operator, strings.TrimSpace(v.FormValue("q")), cmp.Or(start, v.cursor()), limit)
		},
		id: func(a reports.Account) int64 { return int64(a.ID) },
		cells: func(f *csvFile, a reports.Account) []string {
			return []string{
				fmt.Sprint(a.ID), asText(a.Nickname), asText(a.ExternalID), timeAs(a.CreatedAt.In(o.zone()), time.DateOnly),
				f.amount(a.Balance), f.amount(a.PaidIn), f.amount(a.Debt), f.amount(a.Net()), a.Restrictions(), a.ID.Tag(),
				asText(a.Operator), a.Currency.CodeOr(o.Config.Currency),
			}
		},
	}.answer(o.Store, v)
}
