package dice52

import (
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

type (
	configured struct {
		Config   config     `json:"config"`
		NextSeed *fair.Seed `json:"next_seed"`
	}
	restored struct {
		Restores int        `json:"restores"`
		NextSeed *fair.Seed `json:"next_seed"`
	}
	// opened has a seed when the window uses up the one that was promised.
	opened struct {
		ClosesAt time.Time  `json:"closes_at"`
		NextSeed *fair.Seed `json:"next_seed,omitempty"`
	}
	sat struct {
		Seat     int    `json:"seat"`
		Nickname string `json:"nickname"`
	}
	left   struct{}
	staked struct {
		Command string `json:"command"`
		Bets    Stakes `json:"bets"`
		// Nickname comes with the base stake, so that a seat shows a changed one from the next series on.
		Nickname string `json:"nickname,omitempty"`
	}
	takenDown struct {
		Bets Stakes `json:"bets"`
	}
	undone  struct{}
	cleared struct{}
	chose   struct {
		Rides bool `json:"rides"`
	}
	closed struct{}
	rolled struct {
		Dice dice52.Roll `json:"dice"`
	}
	noRoll    game.Why
	tookBack  game.Why
	confirmed struct{}
	voided    struct {
		Reason string `json:"reason"`
	}
)

var eventTypes = []game.EventType{
	{Name: "configured", Zero: configured{}},
	{Name: "restored", Zero: restored{}},
	{Name: "opened", Zero: opened{}},
	{Name: "sat", Zero: sat{}},
	{Name: "left", Zero: left{}},
	{Name: "staked", Zero: staked{}},
	{Name: "taken-down", Zero: takenDown{}},
	{Name: "undone", Zero: undone{}},
	{Name: "cleared", Zero: cleared{}},
	{Name: "chose", Zero: chose{}},
	{Name: "closed", Zero: closed{}},
	{Name: "rolled", Zero: rolled{}},
	{Name: "no-roll", Zero: noRoll{}},
	{Name: "confirmed", Zero: confirmed{}},
	{Name: "voided", Zero: voided{}},
	{Name: "took-back", Zero: tookBack{}},
	{Name: "adjusted", Zero: adjusted{}},
	game.FloorEventType,
}

const throwsShown = 16

func (s *state) Apply(step game.Step) {
	player, isPlayer := step.By.Player()
	switch event := step.Event.(type) {
	case adjusted:
		return
	case restored:
		s.Restores, s.NextSeed = event.Restores, event.NextSeed
		if !s.Series.Over {
			s.endSeries()
		}
		return
	case game.FloorEvent:
		s.Floor.Apply(step.By, event)
		s.ActedAt = step.At
		return
	}
	if !isPlayer {
		s.Floor.Note(step.By)
		s.ActedAt = step.At
	}
	s.play(step, player)
}

func (s *state) play(step game.Step, player ledger.PlayerID) {
	if player != 0 && player == s.Series.Shooter {
		s.Series.ShooterAway = false
	}
	before := s.Phase
	switch event := step.Event.(type) {
	case configured:
		s.Config, s.NextSeed = event.Config, event.NextSeed
	case opened:
		s.open(step.At, event)
	case closed:
		s.close(step.At)
	case rolled:
		s.Round.Dice, s.Round.RolledAt, s.Phase = event.Dice, step.At, landed
		s.Series.ShooterAway = step.By == game.TheTable
	case noRoll:
		s.Round.NoRolls = append(s.Round.NoRolls, CancelledThrow{At: step.At, Dice: diceOf(s.Round.Dice)})
		s.Round.Dice, s.Round.RolledAt, s.Phase = dice52.Roll{}, time.Time{}, throwing
	case tookBack:
		s.Round.TakenBack = append(s.Round.TakenBack, CancelledThrow{At: step.At, Dice: diceOf(s.Round.Dice)})
		s.Round.Dice, s.Round.RolledAt, s.Phase = dice52.Roll{}, time.Time{}, throwing
	case confirmed:
		s.confirm()
		s.Floor.EndRound()
	case voided:
		s.void(event.Reason)
		s.Floor.EndRound()
	default:
		s.applyForPlayer(player, step)
	}
	if s.Phase != before {
		s.Since = step.At
	}
}

func (s *state) open(at time.Time, event opened) {
	if s.Series.Over {
		s.Series = series{Number: s.Series.Number + 1}
	}
	if !s.Series.Started {
		s.Series.Config = s.Config
		if event.NextSeed != nil {
			s.Series.Seed, s.NextSeed = s.NextSeed, event.NextSeed
		}
		if !s.Config.Automatic {
			s.Series.Seed = nil
		}
		s.forgetIdleHoldings()
	}
	s.Round = s.Round.next()
	s.Round.OpenedAt, s.Round.ClosesAt, s.Phase = at, event.ClosesAt, betting
}

func (s *state) close(at time.Time) {
	s.rememberStakes()
	s.settle(s.verdictAtClose())
	s.Round.ClosedAt, s.Phase = at, throwing
	if s.Series.Started {
		return
	}
	entrants := s.entrants()
	s.countIdleSeats(entrants)
	if len(entrants) == 0 {
		// Everyone has sat this one out, so nobody is ahead of whoever comes next.
		s.Rotation.Members, s.Phase = nil, empty
		return
	}
	s.Rotation = s.Rotation.admit(entrants)
	s.Series.Started, s.Series.FirstRound, s.Series.Shooter = true, s.Round.Number, s.Rotation.shooter().Player
	s.Rotation = s.Rotation.afterTurn()
}

func (s *state) throwEndsSeries() bool {
	return s.Round.Dice.IsSeven() || s.Series.Field+1 == dice52.LastField
}

func (s *state) confirm() {
	roll, isLast := s.Round.Dice, s.throwEndsSeries()
	s.settle(s.verdictOnThrow())
	s.Latest = append([]dice52.Roll{roll}, s.Latest[:min(len(s.Latest), throwsShown-1)]...)
	s.Phase = paid
	if roll.IsSeven() {
		s.climbLadders()
	} else {
		s.Series.Field++
	}
	if isLast {
		s.endSeries()
	}
}

func (s *state) void(reason string) {
	verdict := s.verdictOnVoid()
	s.Round = s.voidedRound()
	s.settle(verdict)
	s.Round.VoidReason, s.Phase = reason, void
	s.endSeries()
}

func (s *state) endSeries() {
	if s.Series.Seed != nil {
		s.LastSeed = s.Series.Seed
	}
	s.Series.Over = true
	for i, seat := range s.Seats {
		if seat.Leaving {
			s.Seats[i].free()
		}
	}
}
