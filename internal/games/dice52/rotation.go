package dice52

import (
	"slices"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// rotation decides who shoots. The dice go clockwise among the players in the main game. A player who has just arrived or moved
// is passed over until everyone who was there before has had a turn, so nobody can get the dice sooner by choosing a seat.
// The methods return a new rotation and leave the old one as it is.
type rotation struct {
	// Members are the players of the last series.
	Members []member `json:"members"`
	// LastSeat is the seat from which the dice were last thrown, or 0.
	LastSeat int `json:"last_seat"`
}

type member struct {
	Player ledger.PlayerID `json:"player"`
	Seat   int             `json:"seat"`
	// WaitsFor is the players who were in the game when this member arrived, moved or came back, and have not had the dice since.
	WaitsFor []ledger.PlayerID `json:"waits_for,omitempty"`
}

// shooter returns whose turn it is. Members wait only for those who were there before them, so someone is always free.
func (r rotation) shooter() (next member) {
	nearest := seatCount
	for _, m := range r.Members {
		distance := (m.Seat - r.LastSeat - 1 + seatCount) % seatCount
		if len(m.WaitsFor) == 0 && distance < nearest {
			next = m
			nearest = distance
		}
	}
	return next
}

// afterTurn returns the rotation once the shooter has had the dice.
func (r rotation) afterTurn() rotation {
	shooter := r.shooter()
	next := rotation{LastSeat: shooter.Seat}
	for _, m := range r.Members {
		next.Members = append(next.Members, m.waitingOnlyFor(func(p ledger.PlayerID) bool { return p != shooter.Player }))
	}
	return next
}

// order returns the members in the order of their next turns.
func (r rotation) order() (members []member) {
	for len(members) < len(r.Members) {
		shooter := r.shooter()
		if !slices.ContainsFunc(members, func(m member) bool { return m.Player == shooter.Player }) {
			members = append(members, shooter)
		}
		r = r.afterTurn()
	}
	return members
}

// admit returns the rotation for a series with these entrants. Whoever kept their seat keeps their turn. Behind them
// come those who moved, in the order that they had, and then those who did not play the last series.
func (r rotation) admit(entrants []member) rotation {
	seatOf := map[ledger.PlayerID]int{}
	for _, e := range entrants {
		seatOf[e.Player] = e.Seat
	}
	var ahead []ledger.PlayerID
	for _, m := range r.Members {
		if seatOf[m.Player] == m.Seat {
			ahead = append(ahead, m.Player)
		}
	}
	next := rotation{LastSeat: r.LastSeat}
	for _, m := range r.Members {
		if seatOf[m.Player] == m.Seat {
			next.Members = append(next.Members, m.waitingOnlyFor(func(p ledger.PlayerID) bool { return slices.Contains(ahead, p) }))
		}
	}
	for _, m := range r.order() {
		if seat := seatOf[m.Player]; seat != 0 && seat != m.Seat {
			next.Members = append(next.Members, member{Player: m.Player, Seat: seat, WaitsFor: slices.Clone(ahead)})
			ahead = append(ahead, m.Player)
		}
	}
	for _, e := range entrants {
		if !slices.Contains(ahead, e.Player) {
			next.Members = append(next.Members, member{Player: e.Player, Seat: e.Seat, WaitsFor: slices.Clone(ahead)})
		}
	}
	return next
}

func (m member) waitingOnlyFor(still func(ledger.PlayerID) bool) member {
	m.WaitsFor = slices.DeleteFunc(slices.Clone(m.WaitsFor), func(p ledger.PlayerID) bool { return !still(p) })
	return m
}
