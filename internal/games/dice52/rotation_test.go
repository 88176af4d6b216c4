package dice52

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
)

// debts has, for each player, those who must have the dice first. Someone who leaves or moves is owed nothing more.
type debts map[ledger.PlayerID][]ledger.PlayerID

func (d debts) keep(owed func(ledger.PlayerID) bool) {
	for player, others := range d {
		d[player] = slices.DeleteFunc(others, func(other ledger.PlayerID) bool { return !owed(other) })
	}
}

// referee keeps its own account of the rule, and knows nothing of how the rotation does it.
type referee struct {
	before []member
	// arriving is owed by those who arrived, moved or came back, and between by those who have had a turn.
	arriving, between debts
	// settled players have had a turn in their present seat. Their order never changes.
	settled map[ledger.PlayerID]bool
}

func (r *referee) admit(entrants []member) {
	stayed := stayers(r.before, entrants)
	r.forgiveAllBut(func(p ledger.PlayerID) bool { return slices.Contains(stayed, p) })
	playedBefore := func(e member) bool {
		return slices.ContainsFunc(r.before, func(b member) bool { return b.Player == e.Player })
	}
	for _, e := range entrants {
		if slices.Contains(stayed, e.Player) {
			continue
		}
		r.arriving[e.Player], r.between[e.Player], r.settled[e.Player] = slices.Clone(stayed), nil, false
		// A newcomer also waits for those who have only moved.
		for _, other := range entrants {
			if !playedBefore(e) && playedBefore(other) {
				r.arriving[e.Player] = append(r.arriving[e.Player], other.Player)
			}
		}
	}
	r.before = entrants
}

func (r *referee) watch(t *rapid.T, shooter ledger.PlayerID) {
	if !slices.ContainsFunc(r.before, func(e member) bool { return e.Player == shooter }) {
		t.Fatalf("player %d shoots without being in the main game", shooter)
	}
	if owed := slices.Concat(r.arriving[shooter], r.between[shooter]); len(owed) > 0 {
		t.Fatalf("player %d shoots before %v", shooter, owed)
	}
	for _, other := range r.before {
		if r.settled[other.Player] {
			r.between[shooter] = append(r.between[shooter], other.Player)
		}
	}
	r.settled[shooter] = true
	r.forgiveAllBut(func(p ledger.PlayerID) bool { return p != shooter })
}

func (r *referee) forgiveAllBut(owed func(ledger.PlayerID) bool) {
	r.arriving.keep(owed)
	r.between.keep(owed)
}

func TestNobodyCanGainATurn(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		var r rotation
		var seats [seatCount]ledger.PlayerID
		judge := referee{arriving: debts{}, between: debts{}, settled: map[ledger.PlayerID]bool{}}
		for range 60 {
			if entrants := rearrange(t, &seats); len(entrants) > 0 {
				r = r.admit(entrants)
				judge.admit(entrants)
				judge.watch(t, r.shooter().Player)
				r = r.afterTurn()
			}
		}
	})
}

func TestAnUnchangedTableGoesRoundClockwiseWhateverCameBefore(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		var r rotation
		var seats [seatCount]ledger.PlayerID
		for range 10 {
			if entrants := rearrange(t, &seats); len(entrants) > 0 {
				r = r.admit(entrants).afterTurn()
			}
		}
		if len(r.Members) == 0 {
			return
		}
		everyone := r.order()
		for range seatCount * seatCount {
			r = r.admit(everyone).afterTurn()
		}
		order := r.order()
		lowest := slices.IndexFunc(order, func(m member) bool {
			return !slices.ContainsFunc(order, func(o member) bool { return o.Seat < m.Seat })
		})
		if !slices.IsSortedFunc(slices.Concat(order[lowest:], order[:lowest]), func(a, b member) int { return a.Seat - b.Seat }) {
			t.Fatalf("the dice go round %+v", order)
		}
	})
}

func TestThoseWhoAllMoveAtOnceKeepTheirOrder(t *testing.T) {
	r := rotation{}.admit([]member{{Player: 1, Seat: 1}, {Player: 2, Seat: 4}}).afterTurn()
	if shooter := r.admit([]member{{Player: 1, Seat: 2}, {Player: 2, Seat: 5}}).shooter(); shooter.Player != 2 {
		t.Errorf("player %d has the dice twice in a row", shooter.Player)
	}
}

// rearrange has up to two of eight players arrive, move or leave, and returns those who do not sit the series out.
func rearrange(t *rapid.T, seats *[seatCount]ledger.PlayerID) (entrants []member) {
	for range rapid.IntRange(0, 2).Draw(t, "changes") {
		player, to := ledger.PlayerID(rapid.IntRange(1, 8).Draw(t, "player")), rapid.IntRange(-1, seatCount-1).Draw(t, "seat")
		if from := slices.Index(seats[:], player); from >= 0 {
			seats[from] = 0
		}
		if to >= 0 && seats[to] == 0 {
			seats[to] = player
		}
	}
	resting := rapid.IntRange(-12, seatCount-1).Draw(t, "resting")
	for i, player := range seats {
		if player != 0 && i != resting {
			entrants = append(entrants, member{Player: player, Seat: i + 1})
		}
	}
	return entrants
}

func stayers(before, now []member) (stayed []ledger.PlayerID) {
	for _, m := range now {
		if slices.ContainsFunc(before, func(b member) bool { return b.Player == m.Player && b.Seat == m.Seat }) {
			stayed = append(stayed, m.Player)
		}
	}
	return stayed
}
