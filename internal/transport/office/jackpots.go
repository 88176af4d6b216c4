package office

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	jackpotsPath = Path + "/jackpots"
	prizesShown  = 100

	movePoolCommand = "move-pool"
)

type jackpotsPage struct {
	catalogue.Jackpot
	Holdings []reports.Pool
	Prizes   []history.Prize
	// Table is one through which the pools can be moved, or is empty.
	Table string
}

// Accounts returns what money can be moved between.
func (jackpotsPage) Accounts() []string {
	accounts := []string{jackpot.House}
	for _, level := range jackpot.Levels {
		accounts = append(accounts, level.String())
	}
	return accounts
}

func (o *Office) jackpots(v visit) (answer, error) {
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (page jackpotsPage, _ error) {
		var jackpotErr, poolsErr, prizesErr error
		page.Jackpot, jackpotErr = catalogue.ReadJackpot(tx)
		page.Holdings, poolsErr = reports.Pools(tx)
		page.Prizes, prizesErr = history.Prizes(tx, 0, prizesShown)
		entries, err := catalogue.Entries(tx)
		if i := slices.IndexFunc(entries, func(e catalogue.Entry) bool { return e.PlaysForJackpot() && o.Lobby.Has(e.ID) }); i >= 0 {
			page.Table = entries[i].ID
		}
		return page, errors.Join(jackpotErr, poolsErr, prizesErr, err)
	})
	return show("jackpots", "Jackpots", page), err
}

func (o *Office) switchJackpot(v visit) (answer, error) {
	do := v.PostFormValue("do")
	if do != "on" && do != "off" {
		return answer{}, errUnknownAction
	}
	return answer{goTo: jackpotsPath}, o.Catalogue.SwitchJackpot(v.Context(), v.who.Name, do == "on", v.PostFormValue("reason"))
}

// movePool sends the command to the table that the form names, so that a second sending finds the first one's receipt.
func (o *Office) movePool(v visit) (answer, error) {
	t, err := o.Lobby.Table(v.PostFormValue("table"))
	if err != nil {
		return answer{}, err
	}
	if !v.hasConfirmed() {
		return answer{}, refusal.Invalid("malformed", "Tick the box first.")
	}
	fields := map[string]string{"type": movePoolCommand, "round": t.Spec().ID + ".0", "amount": typedDecimal(v.PostFormValue("amount"))}
	for _, name := range []string{"from", "to", "reason"} {
		fields[name] = v.PostFormValue(name)
	}
	// After Back, the same form with other values is another move.
	fields["id"] = digestOf(v.PostFormValue("id"), fields)
	command, _ := json.Marshal(fields) // It has only text.
	return o.sendOrFile(v, t, command, jackpotsPath)
}
