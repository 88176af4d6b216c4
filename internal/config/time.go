package config

import (
	"cmp"
	"fmt"
	"time"
	_ "time/tzdata" // Windows and small containers have no time zones of their own.

	"github.com/sabot-games/sabot/internal/core/game"
)

const day = 24 * time.Hour

// TimeZone is the name of a zone in the IANA database, such as "Europe/Berlin". The zero value is UTC.
type TimeZone struct{ location *time.Location }

// Location returns the zone.
func (z TimeZone) Location() *time.Location { return cmp.Or(z.location, time.UTC) }

func (z TimeZone) String() string { return z.Location().String() }

// UnmarshalText refuses "Local", which would differ from one machine to the next.
func (z *TimeZone) UnmarshalText(text []byte) error {
	location, err := time.LoadLocation(string(text))
	if err != nil || location == time.Local {
		return fmt.Errorf(`%.40q is not a time zone: write one such as "Europe/Berlin" or "UTC"`, text)
	}
	if location != time.UTC {
		z.location = location
	}
	return nil
}

// offOrWithin checks a duration for which 0 means "off". Any other value must be from least to most.
func offOrWithin(d game.Duration, key string, least, most time.Duration) error {
	if d.Duration == 0 {
		return nil
	}
	return d.Within(key, least, most)
}
