package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

const (
	seatCount = 6
	// mostIdleSeries is the number of series in a row that a player can sit out before losing the seat. A series that nobody
	// entered counts too.
	mostIdleSeries = 2
)

type seat struct {
	Player   ledger.PlayerID `json:"player"`
	Nickname string          `json:"-"`
	Idle     int             `json:"idle"`
	// Leaving is set when the player has left, and their stakes play on until the series ends.
	Leaving bool `json:"leaving"`
}

func (s *seat) free() { *s = seat{} }

// Seated is part of [game.Seating].
func (s *state) Seated() (players []ledger.PlayerID) {
	for _, seat := range s.Seats {
		if seat.Player != 0 {
			players = append(players, seat.Player)
		}
	}
	return players
}

// NameSeats is part of [game.Seating].
func (s *state) NameSeats(nicknameOf func(ledger.PlayerID) string) {
	for _, player := range s.Seated() {
		s.Seats[s.seatOf(player)-1].Nickname = nicknameOf(player)
	}
}

// seatOf returns the number of a player's seat, from 1 to 6, or 0 if they have none.
func (s *state) seatOf(player ledger.PlayerID) int {
	return 1 + slices.IndexFunc(s.Seats[:], func(seat seat) bool { return seat.Player == player && player != 0 })
}

// inSeries reports whether a player is in the main game of a series that is under way.
func (s *state) inSeries(player ledger.PlayerID) bool {
	return s.Series.underWay() && slices.ContainsFunc(s.Rotation.Members, func(m member) bool { return m.Player == player })
}

// entrants returns those who have staked on a series that has not started, by seat.
func (s *state) entrants() (entrants []member) {
	for i, seat := range s.Seats {
		if s.held(seat.Player)[base] > 0 {
			entrants = append(entrants, member{Player: seat.Player, Seat: i + 1})
		}
	}
	return entrants
}

// nobodyEntered reports whether a close now would throw no dice.
func (s *state) nobodyEntered() bool { return !s.Series.Started && len(s.entrants()) == 0 }

func (s *state) countIdleSeats(entrants []member) {
	for i := range s.Seats {
		seat := &s.Seats[i]
		seat.Idle++
		if slices.ContainsFunc(entrants, func(e member) bool { return e.Player == seat.Player }) {
			seat.Idle = 0
		}
		if seat.Player == 0 || seat.Idle >= mostIdleSeries {
			seat.free()
		}
	}
}

var errNotSeated = refusal.Conflict("not_seated", "That needs a seat: sit down first.")

type (
	sitMove struct {
		Seat int `json:"seat" doc:"1 to 6."`
	}
	sat struct {
		Seat int `json:"seat"`
	}
	// satInFormat1 and stakedInFormat1 were stored with the player's nickname, which is not read.
	satInFormat1    struct{ sat }
	stakedInFormat1 struct {
		betting.Staked[*state, dice52.Bet]
	}
)

func (e satInFormat1) Upgrade() event    { return e.sat }
func (e stakedInFormat1) Upgrade() event { return e.Staked }

func (m sitMove) Decide(*state, game.Env) (event, error) { return sat(m), nil }

func (e sat) Outcome(s *state, step game.Step, _ *game.Outcome) error {
	if e.Seat < 1 || e.Seat > seatCount {
		return refusal.Invalid("bad_seat", "The seats are numbered 1 to %d.", seatCount)
	}
	switch occupant := s.Seats[e.Seat-1].Player; {
	case occupant != 0 && occupant != step.Player():
		return refusal.Conflict("seat_taken", "Seat %d is taken.", e.Seat)
	case occupant == 0 && s.inSeries(step.Player()):
		return refusal.Conflict("seat_in_play", "You can move once this series is over.")
	}
	return s.SlipOf(step.Player()).AdmitAction()
}

// Apply keeps the player's count of idle series, so that nobody can hold a seat for ever by moving about.
func (e sat) Apply(s *state, step game.Step) {
	taken := seat{Player: step.Player()}
	if old := s.seatOf(step.Player()); old > 0 {
		taken.Idle = s.Seats[old-1].Idle
		s.Seats[old-1].free()
	}
	s.Seats[e.Seat-1] = taken
	s.holdingOf(step.Player()).GaveUpSeat = false
	s.Note(step, "sit")
	s.SlipChanged(step)
}

type left struct{}

// refund returns the stakes that go back to a player who leaves: those in the main game, unless its series is under way.
func (left) refund(s *state, player ledger.PlayerID) Stakes {
	return s.held(player).Only(func(bet dice52.Bet) bool { return bet.IsMain() && !s.Series.underWay() })
}

func (e left) Outcome(s *state, step game.Step, outcome *game.Outcome) error {
	seat := s.seatOf(step.Player())
	outcome.Refund(s.purseOf(step.Player()), e.refund(s, step.Player()).Sum())
	return game.Require(seat > 0 && !s.Seats[seat-1].Leaving, errNotSeated)
}

func (e left) Apply(s *state, step game.Step) {
	s.GiveBack(step, "leave", e.refund(s, step.Player()))
	s.holdingOf(step.Player()).GaveUpSeat = true
	if seat := &s.Seats[s.seatOf(step.Player())-1]; s.inSeries(step.Player()) {
		seat.Leaving = true
	} else {
		seat.free()
	}
	s.SlipChanged(step)
}
