package dice52

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// round is one throw and the window before it.
type round struct {
	Number     int64                      `json:"number"`
	OpenedAt   time.Time                  `json:"opened_at"`
	ClosesAt   time.Time                  `json:"closes_at"`
	ClosedAt   time.Time                  `json:"closed_at"`
	RolledAt   time.Time                  `json:"rolled_at"`
	Dice       dice52.Roll                `json:"dice"`
	NoRolls    []CancelledThrow           `json:"no_rolls"`
	TakenBack  []CancelledThrow           `json:"taken_back"`
	Wagers     map[ledger.PlayerID]*wager `json:"wagers"`
	Bonus      money.Amount               `json:"bonus"`
	VoidReason string                     `json:"void_reason"`
	// Afterwards has the actions since the round ended, which belong to the next one's record.
	Afterwards map[ledger.PlayerID][]Action `json:"afterwards"`
}

// wager is one player's part in a round.
type wager struct {
	// Placed is what can still be undone, oldest first.
	Placed  []Stakes          `json:"placed"`
	Actions []Action          `json:"actions"`
	Settled []game.SettledBet `json:"settled"`
}

func newRound(number int64) round {
	return round{Number: number, Wagers: map[ledger.PlayerID]*wager{}, Afterwards: map[ledger.PlayerID][]Action{}}
}

func (r *round) next() round {
	next := newRound(r.Number + 1)
	for player, actions := range r.Afterwards {
		next.keepWager(player).Actions = slices.Clone(actions)
	}
	return next
}

// wagerOf returns a blank for a player who has none, and keepWager adds that to the round.
func (r *round) wagerOf(player ledger.PlayerID) *wager { return cmp.Or(r.Wagers[player], &wager{}) }

func (r *round) keepWager(player ledger.PlayerID) *wager {
	r.Wagers[player] = r.wagerOf(player)
	return r.Wagers[player]
}

// takenBack returns the stakes that an event gives back to its player.
func (s *state) takenBack(player ledger.PlayerID, event game.Event) Stakes {
	placed, back := s.Round.wagerOf(player).Placed, Stakes{}
	switch event := event.(type) {
	case takenDown:
		return event.Bets
	case undone:
		return maps.Clone(placed[len(placed)-1])
	case left:
		if !s.Series.underWay() {
			return s.holdingOf(player).Bets.only(dice52.Bet.IsMain)
		}
	case cleared:
		for _, stakes := range placed {
			for bet, amount := range stakes {
				back[bet] += amount
			}
		}
	}
	return back
}

// forget takes stakes that have gone back out of what can be undone, the newest first.
func (w *wager) forget(back Stakes) {
	for bet, amount := range back {
		for _, stakes := range slices.Backward(w.Placed) {
			taken := min(amount, stakes[bet])
			if amount, stakes[bet] = amount-taken, stakes[bet]-taken; stakes[bet] == 0 {
				delete(stakes, bet)
			}
		}
	}
	w.Placed = slices.DeleteFunc(w.Placed, func(stakes Stakes) bool { return len(stakes) == 0 })
}

func (s *state) applyForPlayer(player ledger.PlayerID, step game.Step) {
	action := Action{At: step.At, Bets: s.takenBack(player, step.Event)}
	s.move(player, action.Bets, -1)
	s.Round.wagerOf(player).forget(action.Bets)
	switch event := step.Event.(type) {
	case sat:
		action.Command = "sit"
		s.seatPlayer(player, event)
	case left:
		action.Command = "leave"
		s.unseat(player)
	case staked:
		action.Command, action.Bets = event.Command, event.Bets
		s.place(player, event)
	case takenDown:
		action.Command = "take-down"
	case undone:
		action.Command = "undo"
	case cleared:
		action.Command = "clear"
	case chose:
		s.keepHolding(player).Rides = event.Rides
		action.Command = map[bool]string{true: "ride", false: "collect"}[event.Rides]
	}
	if !s.roundInPlay() {
		s.Round.Afterwards[player] = append(s.Round.Afterwards[player], action)
		return
	}
	w := s.Round.keepWager(player)
	w.Actions = append(w.Actions, action)
}

func (s *state) place(player ledger.PlayerID, event staked) {
	s.move(player, event.Bets, +1)
	s.keepHolding(player).Idle = 0
	w := s.Round.keepWager(player)
	w.Placed = append(w.Placed, maps.Clone(event.Bets))
	if event.Nickname != "" {
		s.Seats[s.seatOf(player)-1].Nickname = event.Nickname
	}
}
