package config

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Staff holds the safeguards on members of staff. All are off by default.
type Staff struct {
	// RequireSecondFactor refuses a sign-in by password alone.
	RequireSecondFactor bool `toml:"require_second_factor"`
	// SecondPersonAbove is the most that one person can move with a void, a correction or a payment. It is nil for no limit.
	SecondPersonAbove *game.Money `toml:"second_person_above"`
	// LockAfter is how long the console and the back office can be idle before they ask for the password again, or 0.
	LockAfter game.Duration `toml:"lock_after"`
}

// Support holds the settings of the support desk.
type Support struct {
	// KeepRefusals is how long a player's refused commands stay on record. With 0, none is recorded.
	KeepRefusals game.Duration `toml:"keep_refusals"`
	// CollectDebts takes what a player owes off their later wins.
	CollectDebts bool `toml:"collect_debts"`
}

func (s Staff) check() error {
	if s.SecondPersonAbove != nil && s.SecondPersonAbove.Amount < 0 {
		return game.BadSetting("staff.second_person_above", "cannot be negative")
	}
	return offOrWithin(s.LockAfter, "staff.lock_after", time.Minute, 16*time.Hour)
}

func (s Support) check() error {
	return s.KeepRefusals.Within("support.keep_refusals", 0, 366*day)
}
