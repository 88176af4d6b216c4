package dice52

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
)

// Due closes betting at every table, and at an automatic one makes all the moves that a croupier would.
func (s *state) Due() game.Due {
	cfg := s.config()
	switch {
	case s.Phase == betting:
		return game.Due{Move: closeMove{}, Since: s.Round.OpenedAt, Wait: s.Round.ClosesAt.Sub(s.Round.OpenedAt)}
	case !cfg.Automatic:
		return s.Floor.Due(s.roundInPlay(), s.ActedAt, cfg.Pace.Away.Duration)
	case s.Floor.Paused && !s.roundInPlay():
		return game.Due{}
	case s.Phase == throwing:
		return game.Due{Move: rollMove{Dice: diceOf(s.Series.nextRoll())}, Since: s.Since, Wait: s.timeToThrow()}
	case s.Phase == landed:
		return game.Due{Move: confirmMove{}, Since: s.Since, Wait: cfg.Pace.Roll.Duration}
	case s.Phase == waiting:
		return game.Due{Move: openMove{}, Since: s.Since}
	case s.Phase == empty || s.Series.underWay():
		return game.Due{Move: openMove{}, Since: s.Since, Wait: cfg.Pace.Roll.Duration}
	}
	return game.Due{Move: openMove{}, Since: s.Since, Wait: cfg.Pace.Result.Duration}
}

// throwBy returns when the table throws for the shooter.
func (s *state) throwBy() time.Time { return s.Since.Add(s.timeToThrow()) }

func (s *state) timeToThrow() time.Duration {
	wait := s.config().Pace.Throw.Duration
	if s.Series.ShooterAway || s.Seats[s.seatOf(s.Series.Shooter)-1].Leaving {
		return min(wait, awayWait)
	}
	return wait
}

// nextRoll returns an automatic series' next throw: the two draws after those of the throws before it.
func (s *series) nextRoll() (roll dice52.Roll) {
	draws := s.Seed.Draws("")
	for range s.Field + 1 {
		roll = drawRoll(draws)
	}
	return roll
}
