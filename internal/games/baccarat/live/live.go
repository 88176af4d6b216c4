// Package live is live baccarat: one dealer and one shoe, and any number of players who bet on the same hands.
package live

import (
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

const name = "baccarat"

// Game is live baccarat.
var Game = &game.Game{
	Name:   name,
	Moves:  moveTypes,
	Events: eventTypes,
	Shapes: game.Shapes{
		Rules: Rules{}, LobbySummary: LobbySummary{}, View: View{}, PlayerView: PlayerView{},
		Record: Record{}, Terms: Terms{}, Detail: Detail{}, Shown: common.Shown{},
	},
	Settings: func() game.Settings { return defaultSettings() },
	New:      func(place game.Place) game.State { return &state{table: place.Table, Phase: waiting} },
	Proof:    common.Proof,
	Story:    storyOf,
}

type phase string

const (
	waiting   phase = "waiting"   // for the table's first shoe
	shuffling phase = "shuffling" // a new shoe waits for its burn card
	ready     phase = "ready"     // a new shoe waits for its first round
	betting   phase = "betting"
	dealing   phase = "dealing"
	paid      phase = "paid"
	void      phase = "void"
)

// state is one table. Its JSON is the stored snapshot.
type state struct {
	table string

	// Config applies from the next round on. The round in play has its own terms, and the shoe its own plan.
	Config config `json:"config"`
	// SideBetsSuspended too applies from the next round on.
	SideBetsSuspended bool `json:"side_bets_suspended"`

	Restores int `json:"restores"`

	Floor game.Floor `json:"floor"`
	Phase phase      `json:"phase"`
	// Since is when the dealer last acted. The automatic dealer keeps its pace by it.
	Since time.Time `json:"since"`
	// JustSqueezed is set while that was a squeeze, which takes the players' screens a while.
	JustSqueezed bool `json:"just_squeezed"`

	Round     round       `json:"round"`
	Shoe      *shoe       `json:"shoe"`
	NextShoe  *sealedShoe `json:"next_shoe"`
	PastShoes []pastShoe  `json:"past_shoes"`
	// Discards have left the shoe by mistake since the last round ended.
	Discards []DrawnCard `json:"discards"`
}

func (s *state) inPlay() bool { return s.Phase == betting || s.Phase == dealing }

// automatic reports who deals. When the setting changes, a round in play is finished by whoever began it.
func (s *state) automatic() bool {
	if s.inPlay() {
		return s.Shoe.Plan.Automatic
	}
	return s.Config.Plan.Automatic
}

// needsShoe reports whether the next round must wait for a new shoe.
func (s *state) needsShoe() bool {
	return s.Shoe == nil || s.Shoe.Finished || s.Shoe.Plan != s.Config.Plan || s.Shoe.left() < common.LongestCoup
}

func (s *state) Status() game.Status {
	status := game.Status{Round: s.Round.Number, Phase: string(s.Phase)}
	s.Floor.Status(&status, s.automatic())
	if s.Phase == betting {
		status.ClosesAt = s.Round.ClosesAt
	}
	if s.inPlay() {
		status.Stakes = game.Staked(s.Round.Crowd)
		status.Busy = status.Stakes > 0
	}
	return status
}

func (s *state) Needs(cmd game.Command) game.Needs {
	var needs game.Needs
	switch move := cmd.Move.(type) {
	case rebetMove:
		needs.LastBets = true
	case correctMove:
		needs.Round = move.Of
	case voidMove:
		needs.Round, needs.Accounts = move.Of, s.Round.accounts()
	case confirmMove, game.Restore:
		needs.Accounts = s.Round.accounts()
	}
	return needs
}

func (s *state) Decide(cmd game.Command, env game.Env) (game.Event, error) {
	if player, ok := cmd.Sender.Player(); ok {
		return s.decideForPlayer(player, cmd.Move, env)
	}
	switch move := cmd.Move.(type) {
	case game.Configure:
		return s.configure(move, env)
	case game.Restore:
		return s.restore(move, env)
	case voidMove:
		return s.void(move, env)
	case correctMove:
		return s.correct(&baccarat.Coup{Player: move.Player, Banker: move.Banker}, move.Reason, env)
	case suspendSideBetsMove:
		reason, err := move.Admit()
		return sideBetsSet{Suspended: true, Reason: reason}, err
	case resumeSideBetsMove:
		reason, err := move.Admit()
		return sideBetsSet{Reason: reason}, err
	case game.FloorMove:
		return s.Floor.Decide(cmd.Sender, move, game.Scene{Automatic: s.automatic(), InPlay: s.inPlay()})
	}
	if err := s.Floor.Admit(cmd.Sender, s.automatic()); err != nil {
		return nil, err
	}
	return s.decideForDealer(cmd.Move, env)
}
