package dice52

import (
	"cmp"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
)

type (
	// throwMove is the shooter's command at an automatic table. rollMove is the croupier's, and names the dice.
	throwMove struct{}
	rollMove  struct {
		Dice []int `json:"dice" doc:"Two numbers from 1 to 6."`
	}
	rolled struct {
		Dice dice52.Roll `json:"dice"`
	}
)

func (throwMove) Decide(s *state, env game.Env) (event, error) {
	switch {
	case !s.config().Automatic:
		return nil, errCroupierThrows
	case !s.Series.underWay() || env.Player() != s.Series.Shooter:
		return nil, errNotShooter
	case s.Phase != throwing:
		return nil, refusal.Conflict("not_now", "The dice are thrown once betting has closed.")
	}
	return rolled{Dice: s.Series.nextRoll()}, nil
}

func (m rollMove) Decide(*state, game.Env) (event, error) {
	if len(m.Dice) != len(dice52.Roll{}) || !dice52.Roll(m.Dice).Valid() {
		return nil, refusal.Invalid("bad_dice", `A roll needs "dice": two numbers from 1 to 6.`)
	}
	return rolled{Dice: dice52.Roll(m.Dice)}, nil
}

func (e rolled) Outcome(s *state, _ game.Step, _ *game.Outcome) error {
	switch {
	case s.Phase == landed:
		return refusal.Conflict("already_rolled", "The dice are entered: confirm them, or call no-roll.")
	case s.Phase == throwing && (!e.Dice.Valid() || s.Series.Seed != nil && e.Dice != s.Series.nextRoll()):
		return refusal.Conflict("bad_dice", "These are not the dice that the table is committed to.")
	}
	return s.requireClosed()
}

func (e rolled) Apply(s *state, step game.Step) {
	s.Round.Dice = e.Dice
	s.Round.RolledAt = step.At
	s.Series.ShooterAway = step.By == game.TheTable
	s.enter(landed, step)
}

type (
	noRollMove   struct{ game.Why }
	takeBackMove struct{ game.Why }
	// noRoll cancels a throw, so the dice are thrown again. tookBack cancels only a wrong entry, so the same throw is entered again.
	noRoll struct {
		Reason string `json:"reason,omitempty"`
	}
	tookBack noRoll
)

func (m noRollMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return noRoll{Reason: reason}, err
}

func (m takeBackMove) Decide(*state, game.Env) (event, error) {
	reason, err := m.Admit()
	return tookBack{Reason: reason}, err
}

func (e noRoll) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Log("no-roll", s.Round.Number, e.Reason)
	return cmp.Or(s.admitRepeat(), s.requireClosed())
}

func (e tookBack) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Log("take-back", s.Round.Number, e.Reason)
	return cmp.Or(s.admitRepeat(), game.Require(s.Phase == landed, game.ErrNothingToTakeBack))
}

func (noRoll) Apply(s *state, step game.Step)   { s.cancelThrow(&s.Round.NoRolls, step) }
func (tookBack) Apply(s *state, step game.Step) { s.cancelThrow(&s.Round.TakenBack, step) }

// admitRepeat refuses another no-roll or take-back once a round has had too many. Each adds to its record, which must stay bounded.
func (s *state) admitRepeat() error {
	const most = 100
	tooMany := refusal.Conflict("too_many_actions", "A throw can be repeated %d times. Have the series voided.", most)
	return game.Require(len(s.Round.NoRolls)+len(s.Round.TakenBack) < most, tooMany)
}

// cancelThrow takes the dice off the table, and adds them to a list in the round's record.
func (s *state) cancelThrow(list *[]CancelledThrow, step game.Step) {
	*list = append(*list, CancelledThrow{At: step.At, Dice: diceOf(s.Round.Dice)})
	s.Round.Dice = dice52.Roll{}
	s.Round.RolledAt = time.Time{}
	s.enter(throwing, step)
}

func (s *state) requireClosed() error {
	return cmp.Or(game.Require(s.roundInPlay(), game.ErrNoRound), game.Require(s.Phase != game.Betting, game.ErrBettingOpen))
}

// throwsShown is how many of the latest throws the table shows.
const throwsShown = 16

// confirmed pays the throw, and ends the round.
type confirmed struct{}

func (confirmed) Needs(s *state) game.Needs { return s.needsToPay() }

func (confirmed) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if err := cmp.Or(s.requireClosed(), game.Require(s.Phase == landed, refusal.Conflict("no_dice", "Enter the dice first."))); err != nil {
		return err
	}
	verdict := s.verdictOnThrow()
	s.pay(verdict, outcome)
	outcome.Ended = s.ended(s.Round, verdict, step)
	if s.throwEndsSeries() {
		outcome.Disclosure = s.disclosure()
	}
	return nil
}

func (confirmed) Apply(s *state, step game.Step) {
	s.settle(s.verdictOnThrow())
	s.Latest = append([]dice52.Roll{s.Round.Dice}, s.Latest[:min(len(s.Latest), throwsShown-1)]...)
	if s.throwEndsSeries() {
		s.endSeries()
	}
	if s.Round.Dice.IsSeven() {
		s.climbLadders()
	} else {
		s.Series.Field++
	}
	s.endRound(paid, step)
}
