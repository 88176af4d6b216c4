package turnover_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
)

// Santiago and Beirut change their clocks at midnight, and Lord Howe by half an hour.
var zones = []string{
	"UTC", "Europe/Berlin", "America/Santiago", "Asia/Beirut", "Australia/Lord_Howe", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Niue",
}

func TestAChangeOfZoneMovesNoPastMomentAndLaterDaysAreTheZonesOwn(t *testing.T) {
	const day = 24 * time.Hour
	seeded.Check(t, 40, func(t *rapid.T) {
		var calendar turnover.Calendar
		now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		for range 3 {
			zone, _ := time.LoadLocation(rapid.SampledFrom(zones).Draw(t, "zone"))
			now = now.Add(time.Duration(rapid.IntRange(1, 400*24*4).Draw(t, "quarters of an hour")) * 15 * time.Minute)
			planned := calendar.Planned(zone, now, now.Add(410*day))
			for at := now.Add(-3 * day); at.Before(now.Add(400 * day)); at = at.Add(105 * time.Minute) {
				date := planned.DateOf(at)
				midnight, _ := time.Parse(time.DateOnly, date)
				switch {
				case !at.After(now) && date != calendar.DateOf(at):
					t.Fatalf("%s has moved to %s", at, date)
				case at.After(now.Add(2*day)) && date != at.In(zone).Format(time.DateOnly):
					t.Fatalf("%s in %s is on %s", at, zone, date)
				case planned.StartOf(midnight).After(at) || !planned.StartOf(midnight.Add(day)).After(at):
					t.Fatalf("%s is on %s, which starts at %s", at, date, planned.StartOf(midnight))
				}
			}
			calendar = planned
		}
	})
}
