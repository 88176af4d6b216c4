package operators

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

const (
	longestName    = 40
	longestAddress = 1000
	// longestList bounds each list in an operator's settings.
	longestList = 500
)

// wrong refuses a setting. The reason completes a sentence that starts with its key.
func wrong(key, reason string, args ...any) error {
	return refusal.Invalid("bad_setting", "The setting %.60s %s.", key, fmt.Sprintf(reason, args...))
}

// check returns the first fault in the settings. It also normalises the name.
func (s *Settings) check(roster *Roster, hasTable func(string) bool) (err error) {
	if s.Name != "" {
		if s.Name, err = plaintext.Line(s.Name, longestName); err != nil {
			return wrong("name", "%s", err)
		}
	}
	isHelpLink := webaddress.IsLink(s.HelpURL) && len(s.HelpURL) <= longestAddress
	return cmp.Or(
		checkEach("currencies", s.Currencies, roster.checkHasRate),
		checkTimeZone(s.TimeZone),
		checkRevenueShare(s.RevenueShare),
		checkEach("frame_origins", s.FrameOrigins, checkOrigin),
		checkEach("exclusive_tables", s.ExclusiveTables, tableChecker(hasTable)),
		checkEach("withheld_tables", s.WithheldTables, tableChecker(hasTable)),
		checkLimits(s.Limits, tableChecker(hasTable)),
		s.checkLook(),
		s.Wallet.check(),
		game.Require(s.MinimumAge >= 0 && s.MinimumAge <= 99, wrong("minimum_age", "must be between 1 and 99")),
		game.Require(s.HelpURL == "" || isHelpLink,
			wrong("help_url", "must start with https:// or http://, and have up to %d characters", longestAddress)),
	)
}

func checkEach[Item comparable](key string, items []Item, check func(Item) error) error {
	if len(items) > longestList {
		return wrong(key, "has at most %d entries", longestList)
	}
	for i, item := range items {
		if err := check(item); err != nil {
			return wrong(key, "is wrong: %s", strings.TrimSuffix(sentenceOf(err), "."))
		}
		if slices.Contains(items[:i], item) {
			return wrong(key, "has %v twice", item)
		}
	}
	return nil
}

func sentenceOf(err error) string {
	if refused, isRefusal := refusal.Of(err); isRefusal {
		return refused.Sentence
	}
	return err.Error()
}

func (r *Roster) checkHasRate(code string) error {
	if code == r.Base {
		return nil
	}
	if err := checkCurrency(code); err != nil {
		return err
	}
	return game.Require(r.Knows(store.Home{Currency: r.currencyOf(code)}), fmt.Errorf("%s has no rate yet, so set one first", code))
}

func checkTimeZone(name string) error {
	// "Local" would be each node's own zone.
	if _, err := time.LoadLocation(name); err != nil || name == "Local" {
		return wrong("time_zone", `must be a name such as "Europe/Bucharest", not %.40q`, name)
	}
	return nil
}

func checkRevenueShare(text string) error {
	var share game.Share
	if text != "" && share.UnmarshalText([]byte(text)) != nil {
		return wrong("revenue_share", `must be a percentage below 100 with up to four decimals, such as "12%%", not %.24q`, text)
	}
	return nil
}

func checkOrigin(origin string) error {
	isOrigin := webaddress.IsOrigin(origin) && len(origin) <= longestAddress
	return game.Require(isOrigin, fmt.Errorf(`%.60q is not like "https://example.org", without a path`, origin))
}

func tableChecker(hasTable func(string) bool) func(string) error {
	return func(id string) error { return game.Require(hasTable(id), fmt.Errorf("there is no table %.40q", id)) }
}

func checkLimits(limits []GroupLimit, checkTable func(string) error) error {
	seen := map[GroupLimit]bool{}
	return checkEach("limits", limits, func(limit GroupLimit) error {
		place := GroupLimit{Group: limit.Group, Table: limit.Table}
		switch {
		case limit.Group != "" && !validID.MatchString(limit.Group):
			return fmt.Errorf("a group's name has 1 to 40 letters, digits, - and _, and %.50q does not", limit.Group)
		case limit.Table != "" && checkTable(limit.Table) != nil:
			return checkTable(limit.Table)
		case min(limit.MinBet, limit.MaxBet) < 0 || max(limit.MinBet, limit.MaxBet) > game.LargestLimit:
			return fmt.Errorf("min_bet and max_bet are from 0.00 to %s", game.LargestLimit)
		case limit.MaxBet > 0 && limit.MinBet > limit.MaxBet:
			return fmt.Errorf("min_bet (%s) is above max_bet (%s)", limit.MinBet, limit.MaxBet)
		case seen[place]:
			return fmt.Errorf("two lines are for the group %q at the same tables", limit.Group)
		}
		seen[place] = true
		return nil
	})
}
