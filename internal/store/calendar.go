package store

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/core/turnover"
)

const (
	// CalendarInterval is how often a server should call [Store.FollowCalendar].
	CalendarInterval = time.Minute
	// calendarNotice is how far ahead a change of the calendar lies, so that every node has read it by then.
	calendarNotice = 5 * CalendarInterval
	// calendarReach is how far ahead the days are stored. They are stored anew when half of that is left.
	calendarReach = 400 * 24 * time.Hour
)

// Calendar returns the days of the reports as this server last read them. It makes no query.
func (tx *Tx) Calendar() turnover.Calendar {
	if calendar := tx.store.calendar.Load(); calendar != nil {
		return *calendar
	}
	return nil
}

// ReadCalendar returns the days of the reports as they are stored.
func (tx *Tx) ReadCalendar() (turnover.Calendar, error) {
	return List(tx, `SELECT day, starts_at FROM days ORDER BY starts_at`, nil, func(d *turnover.Day) []any {
		return []any{&d.Date, TimeColumn(&d.Start)}
	})
}

// PlanCalendar makes the days that are still to come those of a time zone. If nothing has been booked yet, today is one of them.
func (s *Store) PlanCalendar(ctx context.Context, zone *time.Location, now time.Time) error {
	var planned turnover.Calendar
	err := s.Write(ctx, func(tx *Tx) error {
		stored, err := tx.ReadCalendar()
		if err != nil || len(stored) == 0 && zone == time.UTC {
			return err
		}
		var hasTurnover bool
		if err := tx.One(`SELECT EXISTS (SELECT 1 FROM turnover)`, nil, &hasTurnover); err != nil {
			return err
		}
		from := now.Add(calendarNotice)
		if !hasTurnover {
			from = now.AddDate(0, 0, -2)
		}
		planned = stored.Planned(zone, from, now.Add(calendarReach))
		return tx.saveCalendar(planned)
	})
	if err == nil {
		s.calendar.Store(&planned)
	}
	return err
}

func (tx *Tx) saveCalendar(calendar turnover.Calendar) error {
	rows := NewBulkRows(len(calendar), "day TEXT, starts_at BIGINT")
	for _, day := range calendar {
		rows.Add(day.Date, day.Start.UnixMilli())
	}
	if err := tx.Exec(`DELETE FROM days`); err != nil {
		return err
	}
	return tx.Insert("days", rows, "")
}

// FollowCalendar reads the calendar again, since another node may have changed it, and extends it before it runs out.
func (s *Store) FollowCalendar(ctx context.Context, zone *time.Location) error {
	stored, err := Get(ctx, s, (*Tx).ReadCalendar)
	if err != nil {
		return err
	}
	if len(stored) > 0 && time.Until(stored[len(stored)-1].Start) < calendarReach/2 {
		return s.PlanCalendar(ctx, zone, Now())
	}
	s.calendar.Store(&stored)
	return nil
}
