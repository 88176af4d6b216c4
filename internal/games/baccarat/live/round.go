package live

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/money"
)

// round is the round in play, or the one that has just ended.
type round struct {
	Number            int64          `json:"number"`
	InShoe            int            `json:"in_shoe"`
	Rules             Rules          `json:"rules,omitzero"`
	SideBetsSuspended bool           `json:"side_bets_suspended"`
	ClosedBets        []baccarat.Bet `json:"closed_bets"`
	OpenedAt          time.Time      `json:"opened_at"`
	ClosesAt          time.Time      `json:"closes_at"`
	ClosedAt          time.Time      `json:"closed_at"`

	Wagers map[ledger.PlayerID]*wager `json:"wagers"`
	// Crowd is the sum of Wagers, kept up as they change so that a view costs the same with any number of players.
	Crowd map[baccarat.Bet]game.Crowd `json:"crowd"`

	Laid      laid        `json:"laid"`
	TakenBack []TakenBack `json:"taken_back"`
	// Exposed is the places whose cards were shown and then taken back.
	Exposed    []int      `json:"exposed"`
	Winners    game.Crowd `json:"winners"`
	VoidReason string     `json:"void_reason"`
}

// wager is one player's part in a round.
type wager struct {
	Bets common.Stakes `json:"bets"`
	// Placed is what can still be undone, oldest first.
	Placed []common.Stakes `json:"placed"`
	// LeftOut is what the latest action, if it was a rebet, could not repeat.
	LeftOut []baccarat.Bet `json:"left_out"`
	Actions []Action       `json:"actions"`
}

func (r *round) wagerOf(player ledger.PlayerID) *wager {
	if w := r.Wagers[player]; w != nil {
		return w
	}
	return &wager{Bets: common.Stakes{}}
}

func (r *round) players() []ledger.PlayerID { return slices.Sorted(maps.Keys(r.Wagers)) }

func (r *round) accounts() (accounts []ledger.Account) {
	for player := range r.Wagers {
		accounts = append(accounts, ledger.Player(player))
	}
	return accounts
}

func (r *round) takesSideBets() bool {
	last := r.Rules.Terms.SideBetsUntilRound
	return !r.SideBetsSuspended && (last == 0 || r.InShoe <= last)
}

// coup returns the cards that have been shown.
func (r *round) coup() baccarat.Coup { return r.Laid.shown().hands() }

// takenBack returns the stakes that an undo or a clear gives back.
func (w *wager) takenBack(event game.Event) common.Stakes {
	if _, isUndo := event.(undone); isUndo {
		return w.Placed[len(w.Placed)-1]
	}
	return maps.Clone(w.Bets)
}

func (r *round) apply(player ledger.PlayerID, step game.Step) {
	w := r.wagerOf(player)
	action := Action{At: step.At}
	switch event := step.Event.(type) {
	case staked:
		action.Command, action.Bets = event.Command, event.Bets
		r.move(w, event.Bets, +1)
		w.Placed, w.LeftOut = append(w.Placed, event.Bets), event.LeftOut
	case undone:
		action.Command, action.Bets = "undo", w.takenBack(event)
		r.move(w, action.Bets, -1)
		w.Placed, w.LeftOut = w.Placed[:len(w.Placed)-1], nil
	case cleared:
		action.Command, action.Bets = "clear", w.takenBack(event)
		r.move(w, action.Bets, -1)
		w.Placed, w.LeftOut = nil, nil
	}
	w.Actions = append(w.Actions, action)
	if r.Wagers == nil {
		r.Wagers = map[ledger.PlayerID]*wager{}
	}
	r.Wagers[player] = w
}

// move adds stakes to a wager and the crowd, or with a sign of -1 takes them off.
func (r *round) move(w *wager, stakes common.Stakes, sign money.Amount) {
	if r.Crowd == nil {
		r.Crowd = map[baccarat.Bet]game.Crowd{}
	}
	for bet, amount := range stakes {
		game.MoveStake(w.Bets, r.Crowd, bet, sign*amount)
	}
}
