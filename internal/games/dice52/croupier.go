package dice52

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

// committedTerms is what a series' commitment binds its seed to.
const committedTerms = "dice52"

// awayWait is the most that the table waits for a shooter who missed their last throw or has left.
const awayWait = 1500 * time.Millisecond

func (s *state) decideForCroupier(move game.Move, env game.Env) (game.Event, error) {
	switch move := move.(type) {
	case openMove:
		return s.opening(env)
	case closeMove:
		return closed{}, s.closes()
	case rollMove:
		var roll dice52.Roll
		if copy(roll[:], move.Dice); len(move.Dice) != len(roll) || !roll.Valid() {
			return nil, refusal.Invalid("bad_dice", `A roll needs "dice": two numbers from 1 to 6.`)
		}
		return rolled{Dice: roll}, s.rolls(roll)
	case noRollMove:
		reason, err := move.Admit()
		return noRoll{Reason: reason}, cmp.Or(err, s.admitRepeat(), s.isClosed())
	case takeBackMove:
		reason, err := move.Admit()
		return tookBack{Reason: reason}, cmp.Or(err, s.admitRepeat(), s.takesBack())
	case confirmMove:
		return confirmed{}, s.confirms()
	}
	return nil, fmt.Errorf("%T is no croupier's move", move)
}

// admitRepeat bounds a round's record.
func (s *state) admitRepeat() error {
	const most = 100
	if len(s.Round.NoRolls)+len(s.Round.TakenBack) >= most {
		return refusal.Conflict("too_many_actions", "A throw can be repeated %d times. Have the series voided.", most)
	}
	return nil
}

func (s *state) takesBack() error {
	if s.Phase != landed {
		return game.ErrNothingToTakeBack
	}
	return nil
}

func (s *state) betweenRounds() error {
	if s.roundInPlay() {
		return game.ErrRoundInPlay
	}
	return nil
}

func (s *state) opening(env game.Env) (_ game.Event, err error) {
	if err := cmp.Or(s.betweenRounds(), s.Floor.Opens()); err != nil {
		return nil, err
	}
	cfg := s.config()
	if s.Series.underWay() {
		return opened{ClosesAt: env.Now.Add(cfg.Pace.BetweenThrows.Duration)}, nil
	}
	event := opened{ClosesAt: env.Now.Add(cfg.Pace.Betting.Duration)}
	// A series that nobody entered has shown nothing of its seed, and keeps it.
	if cfg.Automatic && (s.Series.Over || s.Series.Seed == nil) {
		event.NextSeed, err = newSeed(env.Random)
	}
	return event, err
}

func newSeed(random io.Reader) (*fair.Seed, error) {
	seed, err := fair.NewSeed(random)
	return &seed, err
}

func (s *state) closes() error {
	if s.Phase != betting {
		return game.ErrBettingClosed
	}
	return nil
}

func (s *state) isClosed() error {
	switch s.Phase {
	case throwing, landed:
		return nil
	case betting:
		return game.ErrBettingOpen
	}
	return game.ErrNoRound
}

func (s *state) rolls(roll dice52.Roll) error {
	switch {
	case s.Phase == landed:
		return refusal.Conflict("already_rolled", "The dice are entered: confirm them, or call no-roll.")
	case s.Phase == throwing && (!roll.Valid() || s.Series.Seed != nil && roll != s.Series.nextRoll()):
		return refusal.Conflict("bad_dice", "These are not the dice that the table is committed to.")
	}
	return s.isClosed()
}

func (s *state) confirms() error {
	if s.Phase == throwing {
		return refusal.Conflict("no_dice", "Enter the dice first.")
	}
	return s.isClosed()
}

// voids allows a void between rounds too, while a series or any stake is on the table.
func (s *state) voids() error {
	if !s.roundInPlay() && !s.Status().Busy {
		return game.ErrNoRound
	}
	return nil
}
