package reports_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/records/reports"
)

func TestAPeriodRunsFromOneDayToAnother(t *testing.T) {
	t.Parallel()
	// In UTC it is still the last day of February.
	for _, c := range []struct {
		from, to         string
		wantFrom, wantTo string
		wantDays         int
	}{
		{"", "", "2028-01-31", "2028-02-29", 30},
		{"", "2027-01-10", "2026-12-12", "2027-01-10", 30},
		{"2028-02-27", "", "2028-02-27", "2028-02-29", 3},
		{"2027-05-05", "2027-05-05", "2027-05-05", "2027-05-05", 1},
		{"2028-01-01", "2028-12-31", "2028-01-01", "2028-12-31", 366},
	} {
		period, err := reports.ParsePeriod(c.from, c.to, "2028-02-29")
		if err != nil || period.From() != c.wantFrom || period.To() != c.wantTo || len(period) != c.wantDays {
			t.Errorf("from %q to %q is %v, %v", c.from, c.to, period, err)
		}
	}
}

func TestWhatIsNoPeriodIsRefused(t *testing.T) {
	t.Parallel()
	for name, dates := range map[string][2]string{
		"backwards":            {"2027-01-02", "2027-01-01"},
		"367 days":             {"2028-01-01", "2029-01-01"},
		"no such day":          {"2027-02-29", "2027-03-01"},
		"another notation":     {"2027-01-01", "31.01.2027"},
		"before the year 0000": {"", "0000-01-02"},
	} {
		if period, err := reports.ParsePeriod(dates[0], dates[1], "2028-02-29"); refusal.CodeOf(err) != "malformed" {
			t.Errorf("%s gives %v, %v", name, period, err)
		}
	}
}
