package office

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const currenciesPath = Path + "/currencies"

// shownRate is a rate, with what it makes of a limit of 1.00.
type shownRate struct{ operators.Rate }

// Scaled returns the limit in the rate's currency.
func (r shownRate) Scaled() money.Amount { return r.Denomination().Scale(1_00) }

// Worth returns the value of that in the base currency.
func (r shownRate) Worth() money.Amount { return r.Denomination().Value(r.Scaled()) }

func shownRates(rates []operators.Rate) (shown []shownRate) {
	for _, rate := range rates {
		shown = append(shown, shownRate{rate})
	}
	return shown
}

type currenciesPage struct {
	Rates []shownRate
	// Code is the currency in ?code=, and Past has its earlier rates.
	Code string
	Past paged[shownRate]
}

func (o *Office) currencies(v visit) (answer, error) {
	page := currenciesPage{Code: v.URL.Query().Get("code")}
	err := o.Store.Read(v.Context(), func(tx *store.Tx) error {
		latest, err := operators.LatestRates(tx)
		page.Rates = shownRates(latest)
		if err == nil && page.Code != "" {
			latest, err = operators.PastRates(tx, page.Code, v.cursor(), rowsToRead)
			page.Past = pageOf(v, shownRates(latest), func(r shownRate) int64 { return r.ID })
		}
		return err
	})
	return show("currencies", "Currencies", page), err
}

type rateReview struct {
	Before, After shownRate
	// IsStale is set if the currency has changed since the review that was confirmed.
	IsStale      bool
	Confirmation confirmation
}

// LooksWrong reports whether the new figures are more likely a slip than meant: the rate moves by more than a quarter, or the limits
// would be worth over ten times as much as in the base currency, or under a tenth.
func (r rateReview) LooksWrong() bool {
	isBeyond := func(ratio *big.Rat, factor float64) bool {
		value, _ := ratio.Float64()
		return value > factor || value < 1/factor
	}
	move := new(big.Rat).Quo(r.After.Rate.Rate.Rat(), r.Before.Rate.Rate.Rat())
	return r.Before.ID != 0 && isBeyond(move, 1.25) || isBeyond(r.After.Denomination().Weight(), 10)
}

// setRate shows what a new rate comes to, and stores it once that is confirmed.
func (o *Office) setRate(v visit) (answer, error) {
	code := strings.ToUpper(strings.TrimSpace(v.FormValue("code")))
	asked := operators.RateChange{Rate: typedDecimal(v.FormValue("rate"))}
	if typed := typedWholeNumber(v.FormValue("multiplier")); typed != "" {
		multiplier := numberIn(typed) // Text that is no whole number gives 0, which is refused.
		asked.Multiplier = &multiplier
	}
	var review rateReview
	err := o.Store.Read(v.Context(), func(tx *store.Tx) (err error) {
		review.Before.Rate, review.After.Rate, err = o.Directory.Roster().PlanRate(tx, code, asked)
		return err
	})
	if err != nil || review.Before == review.After {
		return answer{goTo: currenciesPath}, err
	}
	review.IsStale = v.hasConfirmed() && v.seen() != review.Before.ID
	if v.hasConfirmed() && !review.IsStale {
		_, err := o.Directory.SetRate(v.Context(), v.who.Name, code, asked)
		return answer{goTo: currenciesPath}, err
	}
	review.Confirmation = confirmation{
		Address: currenciesPath, Cancel: currenciesPath, Statement: "These figures are right.", Button: "Set the rate",
		Fields: map[string]string{
			"code": code, "rate": asked.Rate, "multiplier": v.FormValue("multiplier"), "seen": fmt.Sprint(review.Before.ID),
		},
	}
	return show("rate-review", "The rate of "+code, review), nil
}
