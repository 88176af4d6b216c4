// Package solo is solo baccarat: one player against the house, with a shoe of their own and a chance at the jackpot.
package solo

import (
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

const name = "solo-baccarat"

type event = game.EventOf[*state]

// Game is solo baccarat.
var Game = game.Define(definition)

var definition = game.Definition[*state, config]{
	Name:         name,
	RulesVersion: rulesVersion,
	Private:      true,
	Settings:     func() game.Settings { return defaultSettings() },
	Commands: []game.CommandOf[*state]{
		{Name: "deal", Role: game.RolePlayer, Move: dealMove{}, StartsRound: true, Doc: "Stakes, deals and pays in one step."},
		{Name: "shuffle", Role: game.RolePlayer, Move: shuffleMove{}, Doc: "Ends the shoe, discloses its seed and brings in the next."},
		{Name: "seed", Role: game.RolePlayer, Move: seedMove{}, Doc: "Mixes a seed of the player's own into the next shoe."},
		{Name: "pick", Role: game.RolePlayer, Move: pickMove{}, Doc: "Turns one of the bonus's cards."},
		{Name: "void", Role: game.RoleSupervisor, Move: voidMove{}, Corrects: true, Doc: "Returns a round's stakes, and takes back any wins."},
		{Name: "move-pool", Role: game.RoleSupervisor, Move: movePoolMove{}, Doc: "Moves money between the jackpot's pools and the house."},
	},
	Events: map[string]event{
		"configured": configured{}, "restored": restored{},
		"dealt": dealt{}, "shuffled": shuffled{}, "seeded": seeded{}, "picked": picked{}, "voided": voided{}, "pool-moved": poolMoved{},
	},
	Pools: jackpot.Accounts(), Contributions: contributions,
	Record: Record{}, Terms: Terms{}, Detail: Detail{},
	Proof: common.Proof, Shown: common.Shown{},
	Watched: game.Watched{PayTable: payTableOf, Cards: cardsShownIn},
}

// state is one player's game. The table's own state, which has no player, has no shoe either. Its job is to fill the jackpot's
// pools when the table opens.
type state struct {
	game.Base[config]

	Shoe     shoe `json:"shoe"`
	NextShoe shoe `json:"next_shoe"`
	// Latest is the round that was dealt last, and Bonus is the bonus that it started, if any.
	Latest Round  `json:"latest,omitzero"`
	Bonus  *bonus `json:"bonus"`
	// Actions counts the shuffles and seeds since the last deal.
	Actions int `json:"actions"`
}

func (s *state) Status() game.Status {
	status := game.Status{Round: s.Latest.Number, Phase: game.Betting, Automatic: true, Busy: s.picking()}
	if s.picking() {
		status.Phase = "bonus"
	}
	return status
}
