package office

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// account is a player and their money.
type account struct {
	store.Player

	Balance, Debt money.Amount
}

// Net is the player's result, with the stakes that are on tables counted as lost.
func (a account) Net() money.Amount { return a.Balance - a.PaidIn - a.Debt }

// State names what restrains the player.
func (a account) State() string {
	state := strings.ReplaceAll(refusal.CodeOf(a.Guard.AdmitPlay(store.Now())), "_", " ")
	if a.Muted {
		state = strings.TrimPrefix(state+", muted", ", ")
	}
	return state
}

func accountsOf(tx *store.Tx, players ...store.Player) (accounts []account, err error) {
	for _, player := range players {
		balance, balanceErr := tx.Balance(ledger.Player(player.ID))
		debt, debtErr := tx.Balance(ledger.Debt(player.ID))
		accounts, err = append(accounts, account{player, balance.Amount, -debt.Amount}), cmp.Or(err, balanceErr, debtErr)
	}
	return accounts, err
}

func (o *Office) findAccounts(v visit, limit int) ([]account, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]account, error) {
		players, err := tx.FindPlayers(strings.TrimSpace(v.FormValue("q")), v.cursor(), limit)
		if err != nil {
			return nil, err
		}
		return accountsOf(tx, players...)
	})
}

func (o *Office) players(v visit) (answer, error) {
	accounts, findErr := o.findAccounts(v, pageLength+1)
	debts, err := store.Get(v.Context(), o.Store, history.Debts)
	page := pageOf(v, accounts, func(a account) int64 { return int64(a.ID) })
	return show("players", "Players", map[string]any{"Query": v.FormValue("q"), "Players": page, "Debts": debts.Debts}), cmp.Or(findErr, err)
}

const mostPlayersExported = 100_000

func (o *Office) playersAsCSV(v visit) (answer, error) {
	file, err := v.newCSV("players.csv", "player", "nickname", "operators_id", "since", "balance", "paid_in", "debt", "net", "state", "tag")
	if err != nil {
		return answer{}, err
	}
	accounts, err := o.findAccounts(v, mostPlayersExported+1)
	if len(accounts) > mostPlayersExported {
		return answer{}, refusal.TooLarge("too_large", "A file has at most %d players: search for fewer.", mostPlayersExported)
	}
	for _, a := range accounts {
		file.add(fmt.Sprint(a.ID), asText(a.Nickname), asText(a.ExternalID), timeAs(a.CreatedAt, time.DateOnly),
			file.amount(a.Balance), file.amount(a.PaidIn), file.amount(a.Debt), file.amount(a.Net()), a.State(), a.ID.Tag())
	}
	return answer{file: file}, err
}

func (o *Office) accountAt(v visit) (account, error) {
	id, _ := strconv.ParseInt(v.PathValue("id"), 10, 64)
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (account, error) {
		player, err := tx.Player(ledger.PlayerID(id))
		if errors.Is(err, store.ErrNotFound) {
			err = refusal.NotFound("unknown_player", "There is no player %.24q.", v.PathValue("id"))
		}
		accounts, accountErr := accountsOf(tx, player)
		return accounts[0], cmp.Or(err, accountErr)
	})
}

func (o *Office) player(v visit) (answer, error) {
	a, err := o.accountAt(v)
	if err != nil {
		return answer{}, err
	}
	protection, protectionErr := o.Cashier.Protection(v.Context(), a.ID)
	data := map[string]any{"Account": a, "Protection": protection}
	err = o.Store.Read(v.Context(), func(tx *store.Tx) error {
		rounds, roundsErr := history.Rounds(tx, a.ID, v.historyPage("cursor"))
		payments, err := history.Transactions(tx, a.ID, v.historyPage("payments"))
		seen, seenErr := tx.LastAuditEntryID()
		data["History"], data["Payments"], data["Seen"] = rounds, payments, seen
		return cmp.Or(roundsErr, err, seenErr)
	})
	return show("player", fmt.Sprint("Player ", a.ID), data), cmp.Or(protectionErr, err)
}
