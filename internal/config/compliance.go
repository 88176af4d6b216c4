package config

import (
	"cmp"
	"regexp"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Compliance holds the safeguards that a test lab asks for, and that have no better place. All are off by default.
type Compliance struct {
	// GLI19 turns every such safeguard on, also those in other sections.
	GLI19 bool `toml:"gli_19"`
	// SelfCheck has the server check its program and its settings file at the start, and then daily.
	SelfCheck bool `toml:"self_check"`
	// ProgramSHA256, if it is set, keeps any other program from starting with these settings.
	ProgramSHA256 string `toml:"program_sha256"`
	// RequireSeedKey keeps the server from starting without --seed-key.
	RequireSeedKey bool `toml:"require_seed_key"`
	// RequireVideo is the tables' setting of that name, for every table that can have it.
	RequireVideo bool `toml:"require_video"`
	// DeferJackpotChanges holds terms that are worse for players back, until the pools that they concern have been won.
	DeferJackpotChanges bool `toml:"defer_jackpot_changes"`
}

var sha256InHex = regexp.MustCompile(`^([[:xdigit:]]{64})?$`)

func (c Compliance) check() error {
	isHash := sha256InHex.MatchString(c.ProgramSHA256)
	return game.Require(isHash, game.BadSetting("compliance.program_sha256", "must have 64 hexadecimal digits"))
}

const (
	day       = 24 * time.Hour
	fiveYears = (5*365 + 2) * day

	gliIdleSession = 30 * time.Minute
	gliLockAfter   = 5 * time.Minute
)

var gliMinReturn = game.ShareOf(750_000)

// adoptGLI19 changes the defaults, before the file is read over them.
func (c *Config) adoptGLI19() {
	c.Compliance = Compliance{SelfCheck: true, RequireSeedKey: true, RequireVideo: true, DeferJackpotChanges: true}
	c.MinReturn = gliMinReturn
	c.Staff.RequireSecondFactor = true
	c.Staff.LockAfter.Duration = gliLockAfter
	c.Protection.IdleSession.Duration = gliIdleSession
	c.Privacy.KeepSessions.Duration = fiveYears
}

// checkGLI19 refuses a file that asks for GLI-19, and also sets something to be weaker than that.
func (c *Config) checkGLI19() (first error) {
	isAtMost := func(d game.Duration, most time.Duration) bool { return d.Duration > 0 && d.Duration <= most }
	for _, rule := range []struct {
		holds    bool
		key, due string
	}{
		{c.Compliance.SelfCheck, "compliance.self_check", "true"},
		{c.Compliance.RequireSeedKey, "compliance.require_seed_key", "true"},
		{c.Compliance.RequireVideo, "compliance.require_video", "true"},
		{c.Compliance.DeferJackpotChanges, "compliance.defer_jackpot_changes", "true"},
		{c.MinReturn.Millionths() >= gliMinReturn.Millionths(), "min_return", "at least 75%"},
		{c.Staff.RequireSecondFactor, "staff.require_second_factor", "true"},
		{isAtMost(c.Staff.LockAfter, gliLockAfter), "staff.lock_after", "from 1m to 5m"},
		{isAtMost(c.Protection.IdleSession, gliIdleSession), "protection.idle_session", "from 1m to 30m"},
		{c.Privacy.KeepSessions.Duration > 0, "privacy.keep_sessions", "above 0"},
	} {
		if c.Compliance.GLI19 && !rule.holds {
			first = cmp.Or[error](first, game.BadSetting(rule.key, "must be %s, or be left out, since compliance.gli_19 is on", rule.due))
		}
	}
	return first
}
