package config

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/internal/base/webaddress"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Checkpoints holds the settings of the checkpoints that the server writes by itself. See [Config.WritesCheckpoints].
type Checkpoints struct {
	// Folder and KeyFile are in the data folder if they are empty.
	Folder   string        `toml:"folder"`
	KeyFile  string        `toml:"key_file"`
	Interval game.Duration `toml:"interval"`
}

// WritesCheckpoints reports whether the server writes checkpoints by itself.
func (c *Config) WritesCheckpoints() bool { return c.Checkpoints.Folder != "" || c.Compliance.GLI19 }

func (c Checkpoints) check() error {
	return c.Interval.Within("checkpoints.interval", time.Second, 31*day)
}

// Privacy holds the retention times. A time of 0 keeps chat messages, receipts or tokens for good. For sessions,
// 0 means that none is recorded.
type Privacy struct {
	KeepChat     game.Duration `toml:"keep_chat"`
	KeepReceipts game.Duration `toml:"keep_receipts"`
	// KeepTokens is how long a player's token is kept after its last use.
	KeepTokens   game.Duration `toml:"keep_tokens"`
	KeepSessions game.Duration `toml:"keep_sessions"`
}

func (p Privacy) check() error {
	const century = 36_500 * day
	return cmp.Or(
		offOrWithin(p.KeepChat, "privacy.keep_chat", time.Minute, century),
		offOrWithin(p.KeepReceipts, "privacy.keep_receipts", time.Hour, century),
		offOrWithin(p.KeepTokens, "privacy.keep_tokens", 2*day, century),
		offOrWithin(p.KeepSessions, "privacy.keep_sessions", day, century),
	)
}

// Risk holds the settings of the search for risks.
type Risk struct {
	Interval game.Duration `toml:"interval"`
	// LargeWin and LargeStake are the thresholds for an alert about one player's round, in the base currency. 0 turns that alert off.
	LargeWin   game.Money `toml:"large_win"`
	LargeStake game.Money `toml:"large_stake"`
	WebhookURL string     `toml:"webhook_url"`
}

func (r Risk) check() error {
	switch {
	case r.LargeWin.Amount < 0:
		return game.BadSetting("risk.large_win", "cannot be negative")
	case r.LargeStake.Amount < 0:
		return game.BadSetting("risk.large_stake", "cannot be negative")
	case r.WebhookURL != "" && !webaddress.IsSafeToCall(r.WebhookURL):
		return game.BadSetting("risk.webhook_url", "must start with https://, or with http:// on loopback, and have no password in it")
	}
	return r.Interval.Within("risk.interval", 100*time.Millisecond, day)
}
