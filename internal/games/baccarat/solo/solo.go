// Package solo is solo baccarat: one player against the house, with a shoe of their own and a chance at the jackpot.
package solo

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

const name = "solo-baccarat"

// Game is solo baccarat.
var Game = &game.Game{
	Name:    name,
	Private: true,
	Moves:   moveTypes,
	Events:  eventTypes,
	Shapes: game.Shapes{
		Rules: Rules{}, LobbySummary: LobbySummary{}, View: View{}, PlayerView: PlayerView{},
		Record: Record{}, Terms: Terms{}, Detail: Detail{}, Shown: common.Shown{},
	},
	Settings: func() game.Settings { return defaultSettings() },
	New:      func(place game.Place) game.State { return &state{place: place} },
	Proof:    common.Proof,
	Story:    storyOf,
}

// state is one player's game. Its JSON is the stored snapshot. The state without a player has only its rules, and
// fills the jackpot's pools when the table opens.
type state struct {
	place game.Place

	Config   Rules `json:"rules,omitzero"`
	Shoe     shoe  `json:"shoe"`
	NextShoe shoe  `json:"next_shoe"`
	// Latest is the round that was dealt last, and Bonus the one that it started, if any.
	Latest Round  `json:"latest,omitzero"`
	Bonus  *bonus `json:"bonus"`
	// Actions counts the shuffles and seeds since the last deal.
	Actions  int `json:"actions"`
	Restores int `json:"restores,omitempty"`
	// Floor is used in the state without a player.
	Floor game.Floor `json:"floor,omitzero"`
}

func (s *state) picking() bool { return s.Bonus != nil && !s.Bonus.won() }

// nextRound skips the number under which history has the bonus.
func (s *state) nextRound() int64 {
	if s.Bonus != nil {
		return s.bonusRound() + 1
	}
	return s.Latest.Number + 1
}

func (s *state) bonusRound() int64 { return s.Latest.Number + 1 }

func (s *state) Status() game.Status {
	status := game.Status{Round: s.Latest.Number, Phase: "betting", Busy: s.picking()}
	s.Floor.Status(&status, true)
	if s.picking() {
		status.Phase = "bonus"
	}
	return status
}

func (s *state) Due() game.Due { return game.Due{} }

// Exposure is for one round, since no stake outlasts its deal. The jackpot is paid from its pools.
func (s *state) Exposure(event game.Event) money.Amount {
	deal, _ := event.(dealt)
	return s.Config.Terms.Exposure(deal.Bets)
}

func (s *state) Needs(cmd game.Command) game.Needs {
	move, _ := cmd.Move.(voidMove)
	return game.Needs{Accounts: jackpot.Accounts(), Round: move.Of}
}

func (s *state) jackpotMoves(terms jackpot.Terms, found jackpot.Pools) jackpot.Moves {
	return jackpot.Moves{Terms: terms, Pools: found, House: ledger.House(s.place.Table)}
}
