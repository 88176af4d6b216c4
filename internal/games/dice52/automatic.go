package dice52

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
)

// awayWait is the longest that the table waits for a shooter who missed their last throw or has left.
const awayWait = 1500 * time.Millisecond

// Due closes betting at every table. At an automatic table it also makes all the moves that a croupier would.
func (s *state) Due() game.Due {
	switch pace := s.config().Pace; {
	case s.Phase == game.Betting:
		return s.Round.Due(closeMove{})
	case s.Phase == throwing:
		return game.Due{Move: rollMove{Dice: diceOf(s.Series.nextRoll())}, Since: s.Since, Wait: s.timeToThrow()}
	case s.Phase == landed:
		return game.Due{Move: confirmed{}, Since: s.Since, Wait: pace.Roll.Duration}
	case s.Phase == waiting:
		return game.Due{Move: openMove{}, Since: s.Since}
	case s.Phase == empty || s.Series.underWay():
		return game.Due{Move: openMove{}, Since: s.Since, Wait: pace.Roll.Duration}
	default:
		return game.Due{Move: openMove{}, Since: s.Since, Wait: pace.Result.Duration}
	}
}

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
