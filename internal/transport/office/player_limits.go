package office

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
)

// limitRow is one kind of limit for one period.
type limitRow struct {
	protection.LossLimit
	// Kind is "loss", "stake" or "deposit".
	Kind string
}

// Limits returns the loss limits, and those of the other kinds that are set.
func (p playerPage) Limits() (rows []limitRow) {
	for _, l := range p.Protection.LossLimits {
		rows = append(rows, limitRow{l, "loss"})
	}
	add := func(kind string, limits []protection.LossLimit) {
		for _, l := range limits {
			if cmp.Or(l.Limit, l.OperatorLimit, l.StudioLimit) != 0 {
				rows = append(rows, limitRow{l, kind})
			}
		}
	}
	add("stake", p.Protection.StakeLimits)
	add("deposit", p.Protection.DepositLimits)
	return rows
}

// setLimits sets or removes one of the studio's limits for a player. The form names one only, so a page that has been open for a while
// cannot undo what someone else has set meanwhile.
func (o *Office) setLimits(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	var request protection.ImposedLimits
	chosen := map[string]**string{
		"daily loss": &request.Daily, "weekly loss": &request.Weekly, "monthly loss": &request.Monthly,
		"daily stake": &request.DailyStakes, "weekly stake": &request.WeeklyStakes, "monthly stake": &request.MonthlyStakes,
		"daily deposit": &request.DailyDeposits, "weekly deposit": &request.WeeklyDeposits, "monthly deposit": &request.MonthlyDeposits,
	}[v.PostFormValue("period")+" "+v.PostFormValue("kind")]
	amount := typedDecimal(v.PostFormValue("amount"))
	switch {
	case chosen == nil:
		return answer{}, errUnknownAction
	case v.PostFormValue("do") == "remove":
		amount = "0"
	case strings.Trim(amount, "0.") == "":
		return answer{}, refusal.Invalid("bad_amount", "A limit is above zero. To have none, use Remove. To stop all play, block the player.")
	}
	*chosen = &amount
	_, err = o.Protection.Impose(v.Context(), playerprotection.ByStudio(v.who.Name), account.ID, request)
	return answer{goTo: fmt.Sprint(Path, "/players/", account.ID, "#protection")}, err
}
