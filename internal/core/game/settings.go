package game

import (
	"cmp"
	"fmt"
	"math/big"
	"time"

	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/money"
)

// Settings is one table's part of the settings file. It is a struct that embeds [Listing]. The back office makes its
// form from the fields, with a hint from the tag doc and a list from the tag enum.
type Settings interface {
	// Setup checks the settings and fills in the defaults. Its errors are [SettingError]s.
	Setup() (Setup, error)
	// Model returns the game for `sabot odds` and `sabot simulate`. It checks only the settings that the odds depend on.
	Model() (odds.Model, error)
}

// Listing is the settings that every table has.
type Listing struct {
	ID   string `toml:"id"`
	Game string `toml:"game"`
	// Name is shown in the lobby. Without one, the pages name the table after its game, in the player's language.
	Name   string `toml:"name" doc:"Empty for the game's name in each player's language."`
	Hidden bool   `toml:"hidden" doc:"A hidden table is not in the lobby. A link still leads to it."`
	// Exclusive makes a table one operator's own. "Private" is taken: it means a game that each player has to themselves.
	Exclusive bool `toml:"exclusive" doc:"Only the operators who are given the table by name have it."`
	// WHEP and SqueezeWHEP are outside addresses at which players watch, in place of the server's own relay.
	WHEP         string   `toml:"whep_url" doc:"An outside address for the main camera."`
	SqueezeWHEP  string   `toml:"squeeze_whep_url" doc:"An outside address for the squeeze camera."`
	RequireVideo bool     `toml:"require_video" doc:"Bets are refused while the main camera shows nothing."`
	MaxExposure  Money    `toml:"max_exposure" doc:"The most that the table may stand to lose. 0 means no limit."`
	AcceptTime   Duration `toml:"accept_time" doc:"How long the close waits for the operators' wallets."`
	MinReturn    Share    `toml:"min_return" doc:"Such as 75%. The table is refused if any of its bets returns less."`
}

// DefaultAcceptTime is the default of the setting accept_time.
const DefaultAcceptTime = 3 * time.Second

func (l *Listing) setDefaults() { l.AcceptTime = Duration{DefaultAcceptTime} }

// withListingDefaults adds the defaults of a [Listing] to a game's own.
func withListingDefaults(gamesOwn func() Settings) func() Settings {
	return func() Settings {
		settings := gamesOwn()
		settings.(interface{ setDefaults() }).setDefaults()
		return settings
	}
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
	// ShoeReader leads to the table's card-reading shoe, if it has one.
	ShoeReader shoereader.Link
	// RTPs lists the exact return of every bet, and of every other way to play that could favour the player.
	RTPs []RTP
	// Warnings are sentences about settings that are allowed, but may not do what was meant.
	Warnings []string
}

// RTP is the exact return to player of one bet.
type RTP struct {
	// Bet names the bet, and the way to play it if there are several.
	Bet string
	// Share is what comes back on average for a stake of 1.
	Share *big.Rat
	// Setting is the key that must be changed if the share is too high.
	Setting string
	// Complaint, if it is set, replaces the usual reason for refusing that setting. It has one %s, for the percentage.
	Complaint string
}

// CheckEdge refuses a setup in which any bet leaves the house no edge.
func (s Setup) CheckEdge() error {
	for _, rtp := range s.RTPs {
		if rtp.Share.Cmp(big.NewRat(1, 1)) >= 0 {
			percent := new(big.Rat).Mul(rtp.Share, big.NewRat(100, 1)).FloatString(2) + "%"
			return BadSetting(rtp.Setting, cmp.Or(rtp.Complaint, "returns %s of the stakes, and must return less than 100%%"), percent)
		}
	}
	return nil
}

// CheckReturns refuses a setup in which any bet returns less than the setting min_return. table is the table's id.
func (s Setup) CheckReturns(table string, least Share) error {
	for _, rtp := range s.RTPs {
		if rtp.Share.Cmp(least.Rat()) >= 0 {
			continue
		}
		// The percentage is rounded down, so that it never looks as high as the minimum.
		hundredths := new(big.Int).Quo(new(big.Int).Mul(rtp.Share.Num(), big.NewInt(100_00)), rtp.Share.Denom())
		percent := big.NewRat(hundredths.Int64(), 100).FloatString(2)
		return BadSetting("min_return", "is %s, and %s at table %q returns only %s%%: raise %s, or do not offer it",
			least, rtp.Bet, table, percent, rtp.Setting)
	}
	return nil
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

// Money is an amount in the settings. It wraps [money.Amount], which the TOML library would fill with 50 cents for "50".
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

// LargestLimit is the highest limit that a table can set. It keeps any crowd's winnings far below what an account can hold.
const LargestLimit money.Amount = 100_000_000_00
