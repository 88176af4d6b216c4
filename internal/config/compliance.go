package config

import (
	"regexp"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Compliance holds the safeguards that a test lab asks for, apart from those that belong to another section. All are off by default.
type Compliance struct {
	// GLI19 turns on every safeguard that GLI-19 asks for, including those in other sections.
	GLI19 bool `toml:"gli_19"`
	// SelfCheck has the server check its program and its settings file at the start, and then daily.
	SelfCheck bool `toml:"self_check"`
	// ProgramSHA256, if it is set, keeps any other program from starting with these settings.
	ProgramSHA256 string `toml:"program_sha256"`
	// RequireSeedKey keeps the server from starting without --seed-key.
	RequireSeedKey bool `toml:"require_seed_key"`
	// RequireVideo turns on require_video at every studio table whose main camera the server can see.
	RequireVideo bool `toml:"require_video"`
	// DeferJackpotChanges delays a change that is worse for players until the pools that it affects have been won.
	DeferJackpotChanges bool `toml:"defer_jackpot_changes"`
}

var sha256InHex = regexp.MustCompile(`^([[:xdigit:]]{64})?$`)

func (c Compliance) check() error {
	isHash := sha256InHex.MatchString(c.ProgramSHA256)
	return game.Require(isHash, game.BadSetting("compliance.program_sha256", "must have 64 hexadecimal digits"))
}

const (
	fiveYears = (5*365 + 2) * day

	gliIdleSession = 30 * time.Minute
	gliLockAfter   = 5 * time.Minute
)

var gliMinReturn = game.ShareOf(750_000)

// adoptGLI19 sets the defaults that GLI-19 asks for. The file is then decoded again, so that its own values take precedence.
func (c *Config) adoptGLI19() {
	c.Compliance = Compliance{SelfCheck: true, RequireSeedKey: true, RequireVideo: true, DeferJackpotChanges: true}
	c.MinReturn = gliMinReturn
	c.Staff.RequireSecondFactor = true
	c.Staff.LockAfter.Duration = gliLockAfter
	c.Protection.IdleSession.Duration = gliIdleSession
	c.Privacy.KeepSessions.Duration = fiveYears
}

// checkGLI19 refuses a file that asks for GLI-19, and also sets something to be weaker than that.
func (c *Config) checkGLI19() error {
	if !c.Compliance.GLI19 {
		return nil
	}
	isAtMost := func(d game.Duration, most time.Duration) bool { return d.Duration > 0 && d.Duration <= most }
	for _, rule := range []struct {
		holds       bool
		key, wanted string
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
		if !rule.holds {
			return game.BadSetting(rule.key, "must be %s, or be left out, since compliance.gli_19 is on", rule.wanted)
		}
	}
	return nil
}
