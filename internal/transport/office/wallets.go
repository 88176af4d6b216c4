package office

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

const walletsPath = Path + "/wallets"

type walletsPage struct {
	Wallets []shownWallet
	Stuck   []wallet.ShownCall
	// IsCut is true if there may be more stuck calls than are listed.
	IsCut bool
	Keys  wallet.PublicKeys
	Today string
}

type shownWallet struct {
	*operators.Operator
	wallet.Health
	wallet.Backlog
}

func (o *Office) wallets(v visit) (answer, error) {
	page := walletsPage{Today: store.Now().In(o.zone()).Format(time.DateOnly)}
	backlogs, backlogsErr := o.Wallets.Backlogs(v.Context())
	for _, operator := range o.Wallets.Operators() {
		if v.sees(operator.ID) {
			page.Wallets = append(page.Wallets, shownWallet{operator, o.Wallets.HealthOf(operator.ID), backlogs[operator.ID]})
		}
	}
	var stuckErr, keysErr error
	if len(page.Wallets) > 0 {
		page.Stuck, stuckErr = o.Wallets.Stuck(v.Context(), v.operator)
		page.IsCut = len(page.Stuck) == wallet.MostStuckListed
		page.Keys, keysErr = o.Wallets.Keys.Public(v.Context())
	}
	return show("wallets", "Wallets", page), errors.Join(backlogsErr, stuckErr, keysErr)
}

// Latency returns the median and the longest time of the latest calls.
func (w shownWallet) Latency() string {
	if w.Slowest == 0 {
		return "no calls yet"
	}
	return fmt.Sprintf("%d ms, at most %d ms", w.Median.Milliseconds(), w.Slowest.Milliseconds())
}

func (o *Office) retryCalls(v visit) (answer, error) {
	operator, err := o.Directory.Roster().Operator(v.PostFormValue("operator"))
	if err != nil {
		return answer{}, err
	}
	id := v.PostFormValue("call")
	if id != "" && uuid.Validate(id) != nil {
		return answer{}, errUnknownAction
	}
	return answer{goTo: walletsPath}, o.Wallets.Retry(v.Context(), operator.ID, id)
}

func (o *Office) settleCall(v visit) (answer, error) {
	id := v.PostFormValue("call")
	if !v.hasConfirmed() || uuid.Validate(id) != nil {
		return answer{}, errUnknownAction
	}
	return answer{goTo: walletsPath}, o.Wallets.Settle(v.Context(), v.who.Name, id, v.PostFormValue("reason"))
}

func (o *Office) replaceKey(v visit) (answer, error) {
	keys, err := o.Wallets.Keys.Public(v.Context())
	switch {
	case err != nil:
	case v.PostFormValue("do") == "add":
		err = o.Wallets.Keys.AddNext(v.Context(), v.who.Name)
	case !v.hasConfirmed():
		err = errUnknownAction
	case v.PostFormValue("key") == digestOf(keys.Next):
		// A form that was left open switches to no other key than the one that it showed.
		err = o.Wallets.Keys.Switch(v.Context(), v.who.Name)
	}
	return answer{goTo: walletsPath}, err
}

// NextKeyDigest identifies the next key in the form that switches to it.
func (p walletsPage) NextKeyDigest() string { return digestOf(p.Keys.Next) }

// walletCallsAsCSV lists an operator's calls of one day, in the operator's time zone.
func (o *Office) walletCallsAsCSV(v visit) (answer, error) {
	operator, err := o.operatorAskedFor(v)
	if err != nil {
		return answer{}, err
	}
	zone, err := time.LoadLocation(operator.TimeZone)
	if err != nil {
		return answer{}, err
	}
	day := cmp.Or(v.FormValue("day"), store.Now().In(zone).Format(time.DateOnly))
	start, err := time.ParseInLocation(time.DateOnly, day, zone)
	if err != nil || start.Year() < 1971 {
		return answer{}, refusal.Invalid("malformed", "The day is written like 2026-12-31.")
	}
	file, err := v.newCSV(fmt.Sprintf("wallet-%s-%s.csv", operator.ID, day),
		"time", "transaction_uuid", "type", "round", "user", "game_code", "sabot_round", "currency", "amount", "state", "attempts", "answer")
	if err != nil {
		return answer{}, err
	}
	file.more = func(add func(...string)) error {
		return o.Wallets.EachCall(v.Context(), operator.ID, start, start.AddDate(0, 0, 1), func(c wallet.ShownCall) {
			add(c.At.Format("2006-01-02T15:04:05.000Z"), c.ID, string(c.Kind), c.Bet, c.User, asText(c.Table), asText(c.Round.String()),
				c.Currency, file.amount(c.Amount), string(c.State), strconv.Itoa(c.Attempts), asText(c.Answer))
		})
	}
	return answer{file: file}, nil
}
