package office

import (
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

const mostPlayersExported = 100_000

type playersPage struct {
	Query   string
	Players paged[reports.Account]
	Debts   []wire.Debt
}

// findAccounts returns the accounts of the players whom the form searches for.
func (o *Office) findAccounts(v visit, limit int) ([]reports.Account, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]reports.Account, error) {
		return reports.FindAccounts(tx, v.operator, strings.TrimSpace(v.FormValue("q")), v.cursor(), limit)
	})
}

func (o *Office) players(v visit) (answer, error) {
	accounts, err := o.findAccounts(v, rowsToRead)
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
	file, err := v.newCSV("players.csv",
		"player", "nickname", "operators_id", "since", "balance", "paid_in", "debt", "net", "state", "tag", "operator", "currency")
	if err != nil {
		return answer{}, err
	}
	accounts, err := o.findAccounts(v, mostPlayersExported+1)
	if err != nil {
		return answer{}, err
	}
	if len(accounts) > mostPlayersExported {
		return answer{}, refusal.TooLarge("too_large", "A file has at most %d players: search for fewer.", mostPlayersExported)
	}
	for _, a := range accounts {
		file.add(fmt.Sprint(a.ID), asText(a.Nickname), asText(a.ExternalID), timeAs(a.CreatedAt.In(o.zone()), time.DateOnly),
			file.amount(a.Balance), file.amount(a.PaidIn), file.amount(a.Debt), file.amount(a.Net()), a.Restrictions(), a.ID.Tag(),
			asText(a.Operator), a.Currency.CodeOr(o.Config.Currency))
	}
	return answer{file: file}, nil
}
