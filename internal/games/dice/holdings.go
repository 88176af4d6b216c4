package dice

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/money"
)

// seriesRemembered is for how many series a player without stakes can still rebet. It bounds the state by the players at hand.
const seriesRemembered = 10

// holding is what one player has at the table, from throw to throw.
type holding struct {
	Bets Stakes `json:"bets"`
	// Ladder has the sevens that have won and are not paid. One choice, Rides, applies to them all.
	Ladder []rung `json:"ladder"`
	Rides  bool   `json:"rides"`
	// Secured is what the main game has paid in this series.
	Secured money.Amount `json:"secured"`
	// LastMain and LastBlack are what a rebet repeats.
	LastMain  Stakes `json:"last_main,omitempty"`
	LastBlack Stakes `json:"last_black,omitempty"`
	Idle      int    `json:"idle"`
}

// rung is a seven on the ladder. It keeps the odds that it was staked at, since it outlasts its series.
type rung struct {
	Stake money.Amount `json:"stake"`
	// Sevens is how many it has won in a row.
	Sevens int          `json:"sevens"`
	Ladder []money.Odds `json:"ladder"`
}

// worth returns what the stake brings back when it is collected after so many sevens.
func (r rung) worth(sevens int) money.Amount { return r.Stake + r.Ladder[sevens-1].Winnings(r.Stake) }

// round is one throw and the window before it.
type round struct {
	Number     int64                      `json:"number"`
	OpenedAt   time.Time                  `json:"opened_at"`
	ClosesAt   time.Time                  `json:"closes_at"`
	ClosedAt   time.Time                  `json:"closed_at"`
	RolledAt   time.Time                  `json:"rolled_at"`
	Dice       dice52.Roll                `json:"dice"`
	NoRolls    []NoRoll                   `json:"no_rolls"`
	Wagers     map[ledger.PlayerID]*wager `json:"wagers"`
	Bonus      money.Amount               `json:"bonus"`
	VoidReason string                     `json:"void_reason"`
}

// wager is one player's part in a round.
type wager struct {
	// Placed is what can still be undone, oldest first.
	Placed  []Stakes          `json:"placed"`
	Actions []Action          `json:"actions"`
	Settled []game.SettledBet `json:"settled"`
}

func newRound(number int64) round { return round{Number: number, Wagers: map[ledger.PlayerID]*wager{}} }

// holdingOf and wagerOf return a blank for a player who has none. Only their keeping twins add it to the state.
func (s *state) holdingOf(player ledger.PlayerID) *holding {
	return cmp.Or(s.Holdings[player], &holding{Bets: Stakes{}})
}

func (r *round) wagerOf(player ledger.PlayerID) *wager { return cmp.Or(r.Wagers[player], &wager{}) }

func (s *state) keepHolding(player ledger.PlayerID) *holding {
	s.Holdings[player] = s.holdingOf(player)
	return s.Holdings[player]
}

func (r *round) keepWager(player ledger.PlayerID) *wager {
	r.Wagers[player] = r.wagerOf(player)
	return r.Wagers[player]
}

func (s *state) move(player ledger.PlayerID, stakes Stakes, sign money.Amount) {
	for bet, amount := range stakes {
		game.MoveStake(s.keepHolding(player).Bets, s.Crowd, bet, sign*amount)
	}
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

// rememberStakes notes, at the close, what a later rebet repeats.
func (s *state) rememberStakes() {
	for _, h := range s.Holdings {
		if main := h.Bets.only(dice52.Bet.IsMain); len(main) > 0 && !s.Series.Started {
			h.LastMain = main
		}
		if black := h.Bets.only(dice52.Bet.IsBlack); len(black) > 0 {
			h.LastBlack = black
		}
	}
}

func (s *state) forgetIdleHoldings() {
	for player, h := range s.Holdings {
		h.Secured = 0
		if h.Idle++; h.Idle > seriesRemembered && len(h.Bets) == 0 && len(h.Ladder) == 0 {
			delete(s.Holdings, player)
		}
	}
}

// climbLadders moves every seven that has just won, and was not paid for reaching the top, one rung up.
func (s *state) climbLadders() {
	for player, h := range s.Holdings {
		if stake := h.Bets[seven]; stake > 0 {
			s.move(player, Stakes{seven: stake}, -1)
			h.Ladder = append(h.Ladder, rung{Stake: stake, Ladder: s.terms().Board.Ladder})
			s.Riding += stake
		}
		for i := range h.Ladder {
			h.Ladder[i].Sevens++
		}
		h.Rides = len(h.Ladder) > 0 && s.terms().UntouchedSevenRides
	}
}
