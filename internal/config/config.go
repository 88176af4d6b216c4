// Package config reads the settings file. docs/reference/settings.md describes every setting.
package config

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"golang.org/x/text/currency"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// The kinds of money.
const (
	PlayMoney = "play"
	RealMoney = "real"
)

// Config is a server's checked settings.
type Config struct {
	// Money and Currency are fixed when the database is made.
	Money      string           `toml:"money"`
	Currency   string           `toml:"currency"`
	Guests     Guests           `toml:"guests"`
	Cashier    Cashier          `toml:"cashier"`
	Notice     Notice           `toml:"notice"`
	Limits     Limits           `toml:"limits"`
	Jackpot    jackpot.Settings `toml:"jackpot"`
	Video      Video            `toml:"video"`
	Operator   Operator         `toml:"operator"`
	Protection Protection       `toml:"protection"`
	Network    Network          `toml:"network"`
	Tables     []Table          `toml:"-"`
	// Written has what the file itself says, by dotted key, for the log of changes.
	Written map[string]string `toml:"-"`
}

// Guests is how visitors become players. With real money there are none.
type Guests struct {
	Enabled bool       `toml:"enabled"`
	Balance game.Money `toml:"balance"`
	// PerMinute is the new guests from one address, or 0 for no limit.
	PerMinute int `toml:"per_minute"`
}

// Cashier is the free top-up. With real money there is none.
type Cashier struct {
	Enabled    bool       `toml:"enabled"`
	MaxDeposit game.Money `toml:"max_deposit"`
	// MaxBalance is the balance that no deposit can lead beyond. Winnings can.
	MaxBalance game.Money `toml:"max_balance"`
}

// Notice is the warning on every page.
type Notice struct {
	MinimumAge int    `toml:"minimum_age"`
	HelpURL    string `toml:"help_url"`
}

// Limits bound what one sender can ask of the server. 0 is no limit.
type Limits struct {
	CommandsPerSecond int `toml:"commands_per_second"`
	ReadsPerSecond    int `toml:"reads_per_second"`
	Connections       int `toml:"connections"`
	// CommandsPerCommit bounds a table's batch. It cannot be 0.
	CommandsPerCommit int `toml:"commands_per_commit"`
}

// Protection is the part of player protection that the operator sets.
type Protection struct {
	// Reminder is the longest that a player stakes without acknowledging one, or 0.
	Reminder game.Duration `toml:"reminder"`
}

// Table is one table of the lobby.
type Table struct {
	ID          string
	Name        string
	Game        *game.Game
	Setup       game.Setup
	MaxExposure money.Amount
	// Outside has the addresses at which players watch a camera, if that is not the server's own relay.
	Outside map[string]string
}

func defaults() Config {
	return Config{
		Money:      PlayMoney,
		Currency:   "EUR",
		Guests:     Guests{Enabled: true, Balance: game.Money{Amount: 10_000_00}, PerMinute: 60},
		Cashier:    Cashier{Enabled: true, MaxDeposit: game.Money{Amount: 10_000_00}, MaxBalance: game.Money{Amount: 1_000_000_00}},
		Notice:     Notice{MinimumAge: 21, HelpURL: "https://www.gamblingtherapy.org/"},
		Limits:     Limits{CommandsPerSecond: 50, ReadsPerSecond: 500, Connections: 20_000, CommandsPerCommit: 1024},
		Jackpot:    jackpot.Defaults(),
		Video:      Video{MaxViewers: 200},
		Protection: Protection{Reminder: game.Duration{Duration: time.Hour}},
	}
}

// HasGuests reports whether visitors can become players by themselves.
func (c *Config) HasGuests() bool { return c.Money == PlayMoney && c.Guests.Enabled }

// HasCashier reports whether players can top up for free.
func (c *Config) HasCashier() bool { return c.Money == PlayMoney && c.Cashier.Enabled }

func (c *Config) check() error {
	// Anyone can make guests, so what each is given must leave the cashier's account far from overflow.
	const mostGiven money.Amount = 1_000_000_000_00
	given := func(m game.Money, least money.Amount) bool { return m.Amount >= least && m.Amount <= mostGiven }
	unit, currencyErr := currency.ParseISO(c.Currency)
	isCurrency := currencyErr == nil && unit.String() == c.Currency
	link, linkErr := url.Parse(c.Notice.HelpURL)
	for _, rule := range []struct {
		holds       bool
		key, reason string
	}{
		{c.Money == PlayMoney || c.Money == RealMoney, "money", fmt.Sprintf(`must be "play" or "real", not %+.24q`, c.Money)},
		{isCurrency, "currency", fmt.Sprintf(`must be an ISO 4217 code in capitals, such as "EUR", not %+.24q`, c.Currency)},
		{given(c.Guests.Balance, 0), "guests.balance", "must be between 0.00 and " + mostGiven.String()},
		{c.Guests.PerMinute >= 0, "guests.per_minute", "cannot be negative"},
		{given(c.Cashier.MaxDeposit, 1), "cashier.max_deposit", "must be between 0.01 and " + mostGiven.String()},
		{given(c.Cashier.MaxBalance, 1), "cashier.max_balance", "must be between 0.01 and " + mostGiven.String()},
		{c.Notice.MinimumAge >= 1 && c.Notice.MinimumAge <= 99, "notice.minimum_age", "must be between 1 and 99"},
		{linkErr == nil && link.Host != "" && (link.Scheme == "https" || link.Scheme == "http"), "notice.help_url", "must be a web address"},
		{c.Limits.CommandsPerSecond >= 0, "limits.commands_per_second", "cannot be negative"},
		{c.Limits.ReadsPerSecond >= 0, "limits.reads_per_second", "cannot be negative"},
		{c.Limits.Connections >= 0, "limits.connections", "cannot be negative"},
		{c.Limits.CommandsPerCommit >= 1 && c.Limits.CommandsPerCommit <= 16_384, "limits.commands_per_commit", "must be from 1 to 16384"},
	} {
		if !rule.holds {
			return game.BadSetting(rule.key, "%s", rule.reason)
		}
	}
	return cmp.Or(c.Video.check(), c.Operator.check(), c.Network.check(), c.Protection.Reminder.Within("protection.reminder", 0, 24*time.Hour))
}
