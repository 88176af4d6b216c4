package protection

import (
	"cmp"
	"slices"
	"time"

	"github.com/sabot-games/sabot/money"
)

// coolingOff is how long a player waits for a limit to be raised or removed.
const coolingOff = 24 * time.Hour

// period is a calendar day, week or month. A date is held as its midnight in UTC, whatever the zone. So summer time does not
// matter, and a change of zone cannot start the same day twice.
type period struct {
	name string
	// start takes the midnight that begins a day, and returns the one that begins the period.
	start func(day time.Time) time.Time
}

var periods = [...]period{
	{"daily", func(day time.Time) time.Time { return day }},
	{"weekly", func(day time.Time) time.Time { return day.AddDate(0, 0, -daysSinceMonday(day)) }},
	{"monthly", func(day time.Time) time.Time { return day.AddDate(0, 0, 1-day.Day()) }},
}

func daysSinceMonday(day time.Time) int { return int(day.Weekday()+6) % 7 }

// limit is the most that a player may lose, stake or deposit in a period. It goes by a running sum that falls as the limit is used up.
// For a loss limit that is the player's net result. The others get a [Moment] whose Net is their own total, below zero.
type limit struct {
	// Amount is 0 for no limit.
	Amount money.Amount `json:"amount,omitempty"`
	// Imposed is the operator's limit and ByStudio the studio's, or 0. Nobody can change another's, and the strictest holds.
	Imposed  money.Amount `json:"imposed,omitempty"`
	ByStudio money.Amount `json:"by_studio,omitempty"`
	// Next replaces Amount at NextAt. NextAt is zero if no change is waiting.
	Next   money.Amount `json:"next,omitempty"`
	NextAt time.Time    `json:"next_at,omitzero"`

	// Start is the start of the latest period in which the player staked or changed their protection. NetAtStart is their net
	// result just before the first time that they did so in that period.
	Start      time.Time    `json:"start"`
	NetAtStart money.Amount `json:"net_at_start"`
}

// at starts a new period if one has begun, and applies a waiting change whose time has come.
func (l limit) at(m Moment, p period) limit {
	year, month, day := m.Now.In(cmp.Or(m.Zone, time.UTC)).Date()
	start := p.start(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
	if start.After(l.Start) {
		l.Start = start
		l.NetAtStart = m.Net
	}
	if !l.NextAt.IsZero() && !m.Now.Before(l.NextAt) {
		return l.withAmount(l.Next)
	}
	return l
}

// stricter returns the lower of two limits, either of which can be 0 for none.
func stricter(a, b money.Amount) money.Amount {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// inForce returns the strictest of the three limits, or 0 if nobody has set one.
func (l limit) inForce() money.Amount { return stricter(l.Amount, stricter(l.Imposed, l.ByStudio)) }

// lost returns the loss in the period so far. It is negative if the player is ahead.
func (l limit) lost(m Moment) money.Amount { return l.NetAtStart - m.Net }

// set applies a stricter or equal limit at once, and makes a looser one wait. Asking again for the limit that is already waiting
// does not restart the wait.
func (l limit) set(now time.Time, amount money.Amount) limit {
	isStricter := amount > 0 && (l.Amount == 0 || amount < l.Amount)
	if isStricter || amount == l.Amount {
		return l.withAmount(amount)
	}
	if l.NextAt.IsZero() || amount != l.Next {
		l.Next = amount
		l.NextAt = now.Add(coolingOff)
	}
	return l
}

// withAmount puts an amount in force, and cancels any change that is waiting.
func (l limit) withAmount(amount money.Amount) limit {
	l.Amount = amount
	l.Next = 0
	l.NextAt = time.Time{}
	return l
}

// limits is a daily, a weekly and a monthly limit of one kind.
type limits [len(periods)]limit

func (all limits) at(m Moment) limits {
	for i := range all {
		all[i] = all[i].at(m, periods[i])
	}
	return all
}

func (all limits) areSet() bool {
	return slices.ContainsFunc(all[:], func(l limit) bool { return l.inForce() > 0 })
}

// exceededBy returns the first period in which an amount is more than what is left, and what is left. The name is empty if there is none.
func (all limits) exceededBy(m Moment, amount money.Amount) (name string, left money.Amount) {
	for i, l := range all {
		if left := max(l.inForce()-l.lost(m), 0); l.inForce() > 0 && amount > left {
			return periods[i].name, left
		}
	}
	return "", 0
}
