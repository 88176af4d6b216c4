package config

import (
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
)

// Recording holds the settings for recording the studios' cameras.
type Recording struct {
	// Folder is where the files are. If it is empty, nothing is recorded.
	Folder string        `toml:"folder"`
	Keep   game.Duration `toml:"keep"`
	// MaxGigabytes is the most that the files may take up. KeepFreeGigabytes is the room that recording leaves on their disk.
	MaxGigabytes      float64 `toml:"max_gigabytes"`
	KeepFreeGigabytes float64 `toml:"keep_free_gigabytes"`
	// PlayersSeeClips lets players see the rounds that they have played in their history.
	PlayersSeeClips bool `toml:"players_see_clips"`
}

const gigabyte, mostGigabytes = 1e9, 1e6

func defaultRecording() Recording {
	return Recording{Keep: game.Duration{Duration: 30 * day}, MaxGigabytes: 100, KeepFreeGigabytes: 2}
}

// MaxBytes is MaxGigabytes in bytes.
func (r Recording) MaxBytes() int64 { return int64(r.MaxGigabytes * gigabyte) }

// KeepFreeBytes is KeepFreeGigabytes in bytes.
func (r Recording) KeepFreeBytes() int64 { return int64(r.KeepFreeGigabytes * gigabyte) }

func (r Recording) check() error {
	isSize := func(gigabytes float64) bool { return gigabytes >= 0 && gigabytes <= mostGigabytes }
	switch {
	case !isSize(r.MaxGigabytes) || r.MaxGigabytes == 0:
		return game.BadSetting("recording.max_gigabytes", "must be above 0, and at most 1000000")
	case !isSize(r.KeepFreeGigabytes):
		return game.BadSetting("recording.keep_free_gigabytes", "must be from 0 to 1000000")
	}
	return r.Keep.Within("recording.keep", time.Minute, 10*365*day)
}
