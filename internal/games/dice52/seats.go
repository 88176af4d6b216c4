package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

const (
	seatCount = 6
	// mostIdleSeries is how many series in a row a seat can sit out. One that nobody entered counts too.
	mostIdleSeries = 2
)

type seat struct {
	Player   ledger.PlayerID `json:"player"`
	Nickname string          `json:"nickname"`
	Idle     int             `json:"idle"`
	// Leaving is a player who has left while their stakes play on.
	Leaving bool `json:"leaving"`
}

func (s *seat) free() { *s = seat{} }

// seatOf returns a player's seat from 1, or 0.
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
		if s.holdingOf(seat.Player).Bets[base] > 0 {
			entrants = append(entrants, member{Player: seat.Player, Seat: i + 1})
		}
	}
	return entrants
}

// nobodyEntered reports whether a close now would throw no dice.
func (s *state) nobodyEntered() bool { return !s.Series.Started && len(s.entrants()) == 0 }

func notSeated() error { return refusal.Conflict("not_seated", "That needs a seat: sit down first.") }

func (s *state) seats(player ledger.PlayerID, number int) error {
	if number < 1 || number > seatCount {
		return refusal.Invalid("bad_seat", "The seats are numbered 1 to %d.", seatCount)
	}
	switch taken := s.Seats[number-1].Player; {
	case taken != 0 && taken != player:
		return refusal.Conflict("seat_taken", "Seat %d is taken.", number)
	case taken == 0 && s.inSeries(player):
		return refusal.Conflict("seat_in_play", "You can move once this series is over.")
	}
	return nil
}

// seatPlayer keeps the count of idle series, so that a seat cannot be held for ever by moving about.
func (s *state) seatPlayer(player ledger.PlayerID, event sat) {
	taken := seat{Player: player, Nickname: event.Nickname}
	if old := s.seatOf(player); old > 0 {
		taken.Idle = s.Seats[old-1].Idle
		s.Seats[old-1].free()
	}
	s.Seats[event.Seat-1] = taken
}

func (s *state) unseat(player ledger.PlayerID) {
	if seat := &s.Seats[s.seatOf(player)-1]; s.inSeries(player) {
		seat.Leaving = true
	} else {
		seat.free()
	}
}

func (s *state) countIdleSeats(entrants []member) {
	for i := range s.Seats {
		seat := &s.Seats[i]
		if seat.Idle++; slices.ContainsFunc(entrants, func(e member) bool { return e.Player == seat.Player }) {
			seat.Idle = 0
		}
		if seat.Player == 0 || seat.Idle >= mostIdleSeries {
			seat.free()
		}
	}
}
