package protection

import "time"

// Break is a time-out or a self-exclusion.
type Break struct {
	Until       time.Time `json:"until"`
	IsExclusion bool      `json:"self_excluded"`
}

// Break returns the player's latest break, which may be over.
func (g Guard) Break() Break { return Break{Until: g.BreakUntil, IsExclusion: g.Excluded} }

// IsRunning reports whether the break is not over yet.
func (b Break) IsRunning(now time.Time) bool { return now.Before(b.Until) }

// Joined returns a break that is as strict as both. So no break is shortened, and no self-exclusion becomes a time-out.
func (b Break) Joined(now time.Time, other Break) Break {
	if !other.IsRunning(now) {
		return b
	}
	b.IsExclusion = other.IsExclusion || b.IsExclusion && b.IsRunning(now)
	if other.Until.After(b.Until) {
		b.Until = other.Until
	}
	return b
}

// OnBreak returns the guard with a break started or extended.
func (g Guard) OnBreak(now time.Time, b Break) Guard {
	joined := g.Break().Joined(now, b)
	g.BreakUntil = joined.Until
	g.Excluded = joined.IsExclusion
	return g
}
