package dice

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/game"
)

// Due closes betting at every table, and at an automatic one makes all the moves that a croupier would.
func (s *state) Due() (game.Move, time.Time) {
	cfg := s.config()
	switch {
	case s.Phase == betting:
		return closeMove{}, s.Round.ClosesAt
	case !cfg.Automatic:
		return s.Floor.Due(s.roundInPlay(), s.ActedAt, cfg.Pace.Away.Duration)
	case s.Floor.Paused && !s.roundInPlay():
		return nil, time.Time{}
	case s.Phase == throwing:
		return rollMove{Dice: diceOf(s.Series.nextRoll())}, s.throwBy()
	case s.Phase == landed:
		return confirmMove{}, s.Since.Add(cfg.Pace.Roll.Duration)
	case s.Phase == waiting:
		return openMove{}, s.Since
	case s.Phase == empty || s.Series.underWay():
		return openMove{}, s.Since.Add(cfg.Pace.Roll.Duration)
	}
	return openMove{}, s.Since.Add(cfg.Pace.Result.Duration)
}

// throwBy returns when the table throws for the shooter.
func (s *state) throwBy() time.Time {
	wait := s.config().Pace.Throw.Duration
	if s.Series.ShooterAway || s.Seats[s.seatOf(s.Series.Shooter)-1].Leaving {
		wait = min(wait, awayWait)
	}
	return s.Since.Add(wait)
}

// nextRoll returns an automatic series' next throw: the two draws after those of the throws before it.
func (s *series) nextRoll() (roll dice52.Roll) {
	draws := s.Seed.Draws("")
	for range s.Field + 1 {
		roll = drawRoll(draws)
	}
	return roll
}
