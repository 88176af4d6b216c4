// Package config reads and validates the settings file, which is TOML. docs/reference/settings.md describes every setting.
//
// Each [[table]] in the file has the settings of its own game, so the file cannot be decoded into one struct. It is read
// in three steps:
//
//  1. split cuts it into sections: one for each table, and one for everything else (split.go).
//  2. Each section is decoded strictly into its own type, over the defaults (section.go, draft.go).
//  3. Each game validates its table's settings, and turns them into a [game.Setup] (draft.go).
//
// Sections remember their line numbers, so that every error can name the line that it is about.
package config

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/base/iso4217"
	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// The values of [Config.Money].
const (
	PlayMoney = "play"
	RealMoney = "real"
)

// Config is a server's validated settings.
type Config struct {
	// Money and Currency are stored when the database is created, and cannot be changed afterwards.
	Money    string `toml:"money"`
	Currency string `toml:"currency"`
	// TimeZone is where the days of the reports and of the loss limits begin.
	TimeZone TimeZone `toml:"time_zone"`
	// MinReturn is the lowest RTP that a bet may have, at any table, including those made in the back office.
	// A table's own setting can only raise it.
	MinReturn  game.Share       `toml:"min_return"`
	Staff      Staff            `toml:"staff"`
	Support    Support          `toml:"support"`
	Guests     Guests           `toml:"guests"`
	Cashier    Cashier          `toml:"cashier"`
	Notice     Notice           `toml:"notice"`
	Limits     Limits           `toml:"limits"`
	Jackpot    jackpot.Settings `toml:"jackpot"`
	Video      Video            `toml:"video"`
	Recording  Recording        `toml:"recording"`
	Operator   Operator         `toml:"operator"`
	Protection Protection       `toml:"protection"`
	Network    Network          `toml:"network"`

	Checkpoints Checkpoints `toml:"checkpoints"`
	Privacy     Privacy     `toml:"privacy"`
	Risk        Risk        `toml:"risk"`
	Compliance  Compliance  `toml:"compliance"`
	// Tables has the tables of the file. Those that a server runs are in its database: see package catalogue.
	Tables []Table `toml:"-"`
	// Written holds the values that the file sets, by dotted key and without defaults. The server stores it, so that the
	// next start can log what changed.
	Written Written `toml:"-"`
}

// Guests controls whether visitors can create a player for themselves, and with what balance. A real-money server has no guests.
type Guests struct {
	Enabled bool       `toml:"enabled"`
	Balance game.Money `toml:"balance"`
	// PerMinute is how many guests one IP address can create in a minute, or 0 for no limit.
	PerMinute int `toml:"per_minute"`
}

// Cashier controls the free deposits of play money. A real-money server has none.
type Cashier struct {
	Enabled    bool       `toml:"enabled"`
	MaxDeposit game.Money `toml:"max_deposit"`
	// MaxBalance is the highest balance that a deposit may lead to. Winnings can take a balance higher.
	MaxBalance game.Money `toml:"max_balance"`
}

// Notice is the responsible-gambling notice that the pages show.
type Notice struct {
	MinimumAge int    `toml:"minimum_age"`
	HelpURL    string `toml:"help_url"`
}

// Limits protect the server from overload. A limit of 0 means no limit.
type Limits struct {
	CommandsPerSecond int `toml:"commands_per_second"`
	ReadsPerSecond    int `toml:"reads_per_second"`
	Connections       int `toml:"connections"`
	// CommandsPerCommit is the most commands that a table stores in one database transaction. It cannot be 0.
	CommandsPerCommit int `toml:"commands_per_commit"`
}

// Protection is the part of player protection that the operator sets.
type Protection struct {
	// Reminder is how long a player can bet before they must acknowledge a reminder (a reality check). 0 turns it off.
	Reminder game.Duration `toml:"reminder"`
	// IdleSession ends the session of a player who came by a launch link and has done nothing for that long. 0 turns it off.
	IdleSession game.Duration `toml:"idle_session"`
	// Register is the file that time-outs and self-exclusions are copied to. If it is empty, the file is in the data folder.
	Register string `toml:"register"`
}

func (p Protection) check() error {
	return cmp.Or(p.Reminder.Within("protection.reminder", 0, day), offOrWithin(p.IdleSession, "protection.idle_session", time.Minute, day))
}

func defaults() Config {
	return Config{
		Money:    PlayMoney,
		Currency: "EUR",
		Guests:   Guests{Enabled: true, Balance: game.Money{Amount: 10_000_00}, PerMinute: 60},
		Cashier: Cashier{
			Enabled:    true,
			MaxDeposit: game.Money{Amount: 10_000_00},
			MaxBalance: game.Money{Amount: 1_000_000_00},
		},
		Notice:     Notice{MinimumAge: 21, HelpURL: "https://www.gamblingtherapy.org/"},
		Limits:     Limits{CommandsPerSecond: 50, ReadsPerSecond: 500, Connections: 20_000, CommandsPerCommit: 1024},
		Jackpot:    jackpot.Defaults(),
		Support:    Support{KeepRefusals: game.Duration{Duration: 30 * day}},
		Video:      Video{MaxViewers: 200, StudioDelay: game.Duration{Duration: 100 * time.Millisecond}},
		Recording:  defaultRecording(),
		Protection: Protection{Reminder: game.Duration{Duration: time.Hour}},

		Checkpoints: Checkpoints{Interval: game.Duration{Duration: time.Hour}},
		// A browser forgets a guest's cookie after the same time.
		Privacy: Privacy{KeepTokens: game.Duration{Duration: 400 * day}},
		Risk: Risk{
			Interval: game.Duration{Duration: time.Minute}, LargeWin: game.Money{Amount: 10_000_00}, LargeStake: game.Money{Amount: 10_000_00},
		},
	}
}

// HasGuests reports whether visitors can become players by themselves.
func (c *Config) HasGuests() bool { return c.Money == PlayMoney && c.Guests.Enabled }

// HasCashier reports whether players can top up for free.
func (c *Config) HasCashier() bool { return c.Money == PlayMoney && c.Cashier.Enabled }

// check validates the settings outside the tables, except for the jackpot's. It returns the first fault.
func (c *Config) check() error {
	// Anyone can create guests and make free deposits. This cap keeps the cashier's account, which pays for them, far from overflow.
	const mostGiven money.Amount = 1_000_000_000_00
	given := func(m game.Money, least money.Amount) bool { return m.Amount >= least && m.Amount <= mostGiven }
	_, isCurrency := iso4217.Decimals(c.Currency)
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
		{webaddress.IsLink(c.Notice.HelpURL), "notice.help_url", "must be a web address"},
		{c.Limits.CommandsPerSecond >= 0, "limits.commands_per_second", "cannot be negative"},
		{c.Limits.ReadsPerSecond >= 0, "limits.reads_per_second", "cannot be negative"},
		{c.Limits.Connections >= 0, "limits.connections", "cannot be negative"},
		{c.Limits.CommandsPerCommit >= 1 && c.Limits.CommandsPerCommit <= 16_384, "limits.commands_per_commit", "must be from 1 to 16384"},
	} {
		if !rule.holds {
			return game.BadSetting(rule.key, "%s", rule.reason)
		}
	}
	return cmp.Or(
		c.Video.check(), c.Recording.check(), c.Operator.check(), c.Network.check(), c.Staff.check(), c.Support.check(), c.Protection.check(),
		c.Checkpoints.check(), c.Privacy.check(), c.Risk.check(), c.Compliance.check(), c.checkGLI19(),
	)
}
