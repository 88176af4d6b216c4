package game

import (
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

// Settings is one table's part of the settings file. It is a struct that embeds [Listing].
type Settings interface {
	// Setup checks the settings and fills in what they leave open. Its errors are [SettingError]s.
	Setup() (Setup, error)
	// Model checks only what the odds depend on. Unlike Setup, it accepts odds that leave the house no edge.
	Model() (odds.Model, error)
}

// Listing is the settings that every table has.
type Listing struct {
	ID   string `toml:"id"`
	Game string `toml:"game"`
	// Name is shown in the lobby. Without one, the pages name the table after its game, in the player's language.
	Name string `toml:"name"`
	// WHEP and SqueezeWHEP are outside addresses at which players watch, in place of the server's own relay.
	WHEP        string `toml:"whep_url"`
	SqueezeWHEP string `toml:"squeeze_whep_url"`
	// MaxExposure is the most that the table may stand to lose, or 0 for no limit.
	MaxExposure Money `toml:"max_exposure"`
}

// Setup is a table's checked settings.
type Setup struct {
	// Config is what [Configure] carries.
	Config any

	MinBet, MaxBet money.Amount
	// Jackpot is true of a table that plays for the jackpot.
	Jackpot bool
	// Studio is true of a table at which a person deals, and which can therefore have video.
	Studio bool
}

// SettingError is a fault in one setting.
type SettingError struct {
	// Key is dotted, as in "bets.tie.max".
	Key    string
	Reason string
}

// BadSetting returns a [SettingError] whose reason completes a sentence that starts with the key.
func BadSetting(key, format string, args ...any) error {
	return &SettingError{Key: key, Reason: fmt.Sprintf(format, args...)}
}

func (e *SettingError) Error() string { return e.Key + " " + e.Reason }

// Money is an amount in the settings. A bare [money.Amount] would have the TOML library read 50 as 50 cents.
type Money struct{ money.Amount }

// Duration is a length of time that is written like "15s".
type Duration struct{ time.Duration }

// MarshalText writes the duration as [time.Duration.String] does.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a number with its unit.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf(`%.24q is not a length of time: write it with its unit, such as "15s"`, text)
	}
	d.Duration = parsed
	return nil
}

// Within refuses the setting key unless d is between least and most.
func (d Duration) Within(key string, least, most time.Duration) error {
	if d.Duration < least || d.Duration > most {
		return BadSetting(key, "must be between %s and %s, not %s", least, most, d)
	}
	return nil
}

// Automatic reads a table's "dealer" setting.
func Automatic(dealer string) (bool, error) {
	if dealer != "auto" && dealer != "human" {
		return false, BadSetting("dealer", `must be "auto" or "human", not %q`, dealer)
	}
	return dealer == "auto", nil
}

// LargestLimit keeps any crowd's winnings far from what an account can hold.
const LargestLimit money.Amount = 100_000_000_00

// Check refuses a limit that was read from the settings with those keys.
func (l Limit) Check(minKey, maxKey string) error {
	switch {
	case l.Min <= 0:
		return BadSetting(minKey, "must be above zero")
	case l.Max <= 0 || l.Max > LargestLimit:
		return BadSetting(maxKey, "must be above zero and at most %s", LargestLimit)
	case l.Min > l.Max:
		return BadSetting(minKey, "(%s) is above %s (%s)", l.Min, maxKey, l.Max)
	}
	return nil
}

// BetSettings is what a table sets for one bet, under "bets.NAME".
type BetSettings struct {
	Pays *money.Odds `toml:"pays"`
	Min  *Money      `toml:"min"`
	Max  *Money      `toml:"max"`
}

// Limit returns the bet's own limit, with the usual one where it sets none.
func (b BetSettings) Limit(bet fmt.Stringer, usual Limit) (Limit, error) {
	limit := usual
	if b.Max != nil {
		limit.Max = b.Max.Amount
	}
	// A maximum can be below the table's minimum, and the bet must still be playable.
	limit.Min = min(limit.Min, max(limit.Max, 1))
	if b.Min != nil {
		limit.Min = b.Min.Amount
	}
	key := "bets." + bet.String()
	return limit, limit.Check(key+".min", key+".max")
}
