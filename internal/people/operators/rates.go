package operators

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/sabot-games/sabot/internal/base/iso4217"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	largestMultiplier = 1_000_000
	// largestWeight bounds [ledger.Denomination.Weight]. That keeps the value of any stake within what a game can pay, and catches
	// most rates that are entered the wrong way round.
	largestWeight = 1000
)

// Rate is a currency's figures from one moment on.
type Rate struct {
	// ID grows from one rate to the next, across all currencies.
	ID         int64           `json:"id"`
	Currency   ledger.Currency `json:"currency"`
	Rate       ledger.Rate     `json:"rate" doc:"Units of the currency for one unit of the base currency."`
	Multiplier int64           `json:"multiplier" doc:"What chips, limits and fixed amounts are multiplied by."`
	At         time.Time       `json:"at"`
	By         string          `json:"by"`
}

// Denomination returns how a stake counts under the rate.
func (r Rate) Denomination() ledger.Denomination {
	decimals, _ := iso4217.Decimals(r.Currency.String())
	return ledger.Denomination{Currency: r.Currency, Rate: r.Rate, Multiplier: r.Multiplier, IsWhole: decimals == 0}
}

const selectRates = `SELECT id, currency, rate, multiplier, at, set_by FROM rates `

func rateColumns(r *Rate) []any {
	return []any{&r.ID, store.TextColumn(&r.Currency), store.TextColumn(&r.Rate), &r.Multiplier, store.TimeColumn(&r.At), &r.By}
}

// LatestRates returns the rate in force for each currency, in the order of their codes.
func LatestRates(tx *store.Tx) ([]Rate, error) {
	return store.List(tx, selectRates+`WHERE id IN (SELECT max(id) FROM rates GROUP BY currency) ORDER BY currency`, nil, rateColumns)
}

// PastRates returns a currency's rates, newest first. It starts at the one with the id start, or at the newest if that is 0.
func PastRates(tx *store.Tx, code string, start int64, limit int) ([]Rate, error) {
	if _, isCurrency := iso4217.Decimals(code); !isCurrency {
		return nil, errNoCurrency(code)
	}
	const query = selectRates + `WHERE currency = ? AND id <= ? ORDER BY id DESC LIMIT ?`
	return store.List(tx, query, []any{code, cmp.Or(start, math.MaxInt64), limit}, rateColumns)
}

func errNoCurrency(code string) error {
	return refusal.Invalid("bad_currency", `%.24q is not an ISO 4217 code in capitals. That of the yen, for example, is "JPY".`, code)
}

// checkCurrency refuses a code that no player can have.
func checkCurrency(code string) error {
	decimals, isCurrency := iso4217.Decimals(code)
	switch {
	case !isCurrency:
		return errNoCurrency(code)
	case decimals > 2:
		return refusal.Invalid("bad_currency", "%s has %d decimals, and Sabot counts in hundredths.", code, decimals)
	}
	return nil
}

// RateChange asks to add a currency, or to change the figures that it names.
type RateChange struct {
	Rate       string `json:"rate,omitempty" doc:"Units of the currency for one unit of the base currency. A new currency needs it."`
	Multiplier *int64 `json:"multiplier,omitempty" nullable:"false" doc:"From 1 to 1,000,000. A new currency has 1."`
}

// SetRate stores a currency's new figures, which hold for stakes from now on. Figures that are in force already are not stored again.
func (d *Directory) SetRate(ctx context.Context, by, code string, asked RateChange) (rate Rate, _ error) {
	err := d.change(ctx, func(tx *store.Tx, roster *Roster) error {
		before, after, err := roster.PlanRate(tx, code, asked)
		rate = after
		if err != nil || after == before {
			return err
		}
		return saveRate(tx, &rate, by)
	})
	return rate, err
}

// PlanRate returns a currency's figures as they are, and as a change would make them. A new currency's present ones have the id 0.
func (r *Roster) PlanRate(tx *store.Tx, code string, asked RateChange) (before, after Rate, _ error) {
	if code == r.Base {
		return before, after, refusal.Invalid("bad_currency", "%s is the base currency, so its rate and multiplier are always 1.", code)
	}
	latest, err := PastRates(tx, code, 0, 1)
	if err := cmp.Or(checkCurrency(code), err); err != nil {
		return before, after, err
	}
	before = Rate{Currency: r.currencyOf(code), Multiplier: 1}
	if len(latest) > 0 {
		before = latest[0]
	}
	after, err = before.with(asked)
	return before, after, err
}

func (r Rate) with(asked RateChange) (_ Rate, err error) {
	if asked.Rate != "" || r.ID == 0 {
		if r.Rate, err = ledger.ParseRate(asked.Rate); err != nil {
			return r, refusal.Invalid("bad_setting", "The rate is wrong: %s.", err)
		}
	}
	r.Multiplier = *cmp.Or(asked.Multiplier, &r.Multiplier)
	if r.Multiplier < 1 || r.Multiplier > largestMultiplier {
		return r, refusal.Invalid("bad_setting", "The multiplier must be a whole number from 1 to %d.", largestMultiplier)
	}
	if weight := r.Denomination().Weight(); weight.Cmp(big.NewRat(largestWeight, 1)) > 0 {
		const format = "With this rate and multiplier, a limit of 1.00 would be worth %s in the base currency, and the most is %d. " +
			"The rate is the units of %s for one of the base currency."
		return r, refusal.Invalid("bad_setting", format, weight.FloatString(2), largestWeight, r.Currency)
	}
	return r, nil
}

func saveRate(tx *store.Tx, r *Rate, by string) error {
	const query = `
		INSERT INTO rates (id, currency, at, rate, multiplier, set_by)
		VALUES ((SELECT coalesce(max(id), 0) + 1 FROM rates), ?, ?, ?, ?, ?) RETURNING id`
	r.At = store.Now()
	r.By = by
	if err := tx.One(query, []any{r.Currency.String(), r.At.UnixMilli(), r.Rate.String(), r.Multiplier, by}, &r.ID); err != nil {
		return err
	}
	detail := fmt.Sprintf("rate %s, multiplier %d", r.Rate, r.Multiplier)
	return tx.Log(store.AuditEntry{Actor: by, Action: "set-rate", Subject: "currency " + r.Currency.String(), Detail: detail})
}
