package office

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/auditlog"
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
		return reports.FindAccounts(tx, strings.TrimSpace(v.FormValue("q")), v.cursor(), limit)
	})
}

func (o *Office) players(v visit) (answer, error) {
	accounts, err := o.findAccounts(v, rowsToRead)
	if err != nil {
		return answer{}, err
	}
	debts, err := store.Get(v.Context(), o.Store, history.Debts)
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
	file, err := v.newCSV("players.csv", "player", "nickname", "operators_id", "since", "balance", "paid_in", "debt", "net", "state", "tag")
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
		file.add(fmt.Sprint(a.ID), asText(a.Nickname), asText(a.ExternalID), timeAs(a.CreatedAt, time.DateOnly),
			file.amount(a.Balance), file.amount(a.PaidIn), file.amount(a.Debt), file.amount(a.Net()), a.Restrictions(), a.ID.Tag())
	}
	return answer{file: file}, nil
}

// accountInPath returns the account of the player whose number is in the request's path.
func (o *Office) accountInPath(v visit) (reports.Account, error) {
	id, _ := strconv.ParseInt(v.PathValue("id"), 10, 64) // Text that is no number gives 0, which no player has.
	account, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (reports.Account, error) {
		return reports.AccountOf(tx, ledger.PlayerID(id))
	})
	if errors.Is(err, store.ErrNotFound) {
		return account, refusal.NotFound("unknown_player", "There is no player %.24q.", v.PathValue("id"))
	}
	return account, err
}

type playerPage struct {
	Account    reports.Account
	Protection *protection.Protection
	History    wire.History
	Payments   wire.Transactions
	// Seen is the id of the audit log's newest line. The forms that lift a restriction send it back.
	Seen int64
}

func (o *Office) player(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	page := playerPage{Account: account}
	if page.Protection, err = o.Protection.Show(v.Context(), account.ID); err != nil {
		return answer{}, err
	}
	err = o.Store.Read(v.Context(), func(tx *store.Tx) (err error) {
		if page.History, err = history.Rounds(tx, account.ID, v.historyPage("cursor")); err != nil {
			return err
		}
		if page.Payments, err = history.Transactions(tx, account.ID, v.historyPage("payments")); err != nil {
			return err
		}
		page.Seen, err = auditlog.LastID(tx)
		return err
	})
	return show("player", fmt.Sprint("Player ", account.ID), page), err
}
