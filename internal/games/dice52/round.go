package dice52

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// round is one throw and the betting window before it.
type round struct {
	betting.Window

	Number    int64            `json:"number"`
	RolledAt  time.Time        `json:"rolled_at"`
	Dice      dice52.Roll      `json:"dice"`
	NoRolls   []CancelledThrow `json:"no_rolls"`
	TakenBack []CancelledThrow `json:"taken_back"`
	// Settled has each player's stakes that the round has decided so far. Some are decided at the close, before the throw.
	Settled    map[ledger.PlayerID][]game.SettledBet `json:"settled"`
	Bonus      ledger.Mixed                          `json:"bonus"`
	VoidReason string                                `json:"void_reason"`
}

func (r *round) next() round {
	return round{Number: r.Number + 1, Settled: map[ledger.PlayerID][]game.SettledBet{}}
}

type (
	openMove struct{}
	opened   struct {
		ClosesAt time.Time `json:"closes_at"`
		// NextSeed is set if this window starts a series with the seed that was promised.
		NextSeed *fair.Seed `json:"next_seed,omitempty"`
	}
)

func (openMove) Decide(s *state, env game.Env) (event, error) {
	config := s.config()
	if s.Series.underWay() {
		return opened{ClosesAt: env.Now.Add(config.Pace.BetweenThrows.Duration)}, nil
	}
	closesAt := env.Now.Add(config.Pace.Betting.Duration)
	// A series that nobody entered has shown nothing of its seed, and keeps it.
	if !config.Automatic || !s.Series.Over && s.Series.Seed != nil {
		return opened{ClosesAt: closesAt}, nil
	}
	next, err := fair.NewSeed(env.Random)
	return opened{ClosesAt: closesAt, NextSeed: &next}, err
}

func (opened) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Players = s.players()
	// If a croupier has taken over, the seed of a series that nobody entered is of no more use.
	if !s.Series.Started && !s.Config.Automatic {
		outcome.Disclosure = s.disclosure()
	}
	return game.Require(!s.roundInPlay(), game.ErrRoundInPlay)
}

func (e opened) Apply(s *state, step game.Step) {
	if s.Series.Over {
		s.Series = series{Number: s.Series.Number + 1}
	}
	if !s.Series.Started {
		s.Series.Config = s.Config
		s.Series.Rules = s.NextRules
		if e.NextSeed != nil {
			s.Series.Seed = s.NextSeed
			s.NextSeed = e.NextSeed
		}
		if !s.Config.Automatic {
			s.Series.Seed = nil
		}
		s.forgetIdleHoldings()
	}
	s.Round = s.Round.next()
	s.Round.Window = betting.Window{OpenedAt: step.At, ClosesAt: e.ClosesAt}
	s.enter(game.Betting, step)
}

type (
	closeMove struct{}
	closed    struct {
		// Heaviest is a copy of [game.Env.Heaviest], for [bonusShare]. It is used only if this close starts a series.
		Heaviest ledger.Denomination `json:"heaviest,omitzero"`
	}
)

func (closeMove) Needs(s *state) game.Needs { return s.needsToPay() }

func (closeMove) Decide(_ *state, env game.Env) (event, error) {
	return closed{Heaviest: env.Heaviest}, nil
}

func (closed) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	if s.Phase != game.Betting {
		return game.ErrBettingClosed
	}
	verdict := s.verdictAtClose()
	s.pay(verdict, outcome)
	if s.nobodyEntered() {
		round := s.Round
		round.ClosedAt = step.ClosedAt()
		outcome.Ended = s.ended(round, verdict, step)
	}
	return nil
}

func (e closed) Apply(s *state, step game.Step) {
	s.rememberStakes()
	s.settle(s.verdictAtClose())
	s.Round.ClosedAt = step.ClosedAt()
	s.enter(throwing, step)
	if s.Series.Started {
		return
	}
	entrants := s.entrants()
	s.countIdleSeats(entrants)
	if len(entrants) > 0 {
		s.startSeries(entrants, e.Heaviest)
		return
	}
	// Everyone has sat this series out, so nobody keeps a turn ahead of whoever comes next.
	s.Rotation.Members = nil
	s.CarryOver()
	s.enter(empty, step)
}

func (s *state) endRound(phase string, step game.Step) {
	s.CarryOver()
	s.Floor.EndRound()
	s.enter(phase, step)
}
