package solo

import (
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

// rulesVersion goes up when the same cards and stakes would be paid differently.
const rulesVersion = 1

// config is a table's settings with every default filled in. The journal stores it.
type config struct {
	Terms         Terms                  `json:"terms"`
	Returns       map[common.Bet]float64 `json:"returns"`
	JackpotReturn float64                `json:"jackpot_return"`
	Decks         int                    `json:"decks"`
	CutCard       int                    `json:"cut_card"`
}

func (c config) plan() common.Plan { return common.Plan{Decks: c.Decks, Cut: c.CutCard} }

// Terms is what a round is played and paid under.
type Terms struct {
	common.Offer

	RulesVersion int           `json:"rules_version"`
	Jackpot      jackpot.Terms `json:"jackpot"`
}

type configured struct {
	game.Configured[config]

	// Seeds replace a player's shoes, if the settings ask for another kind of shoe.
	Seeds *seedPair `json:"seeds,omitempty"`
	// Pools is set in the table's own state, if a pool must be filled up to its starting value.
	Pools *jackpot.Pools `json:"pools,omitempty"`
}

// WantsConfigure notices a pool that another table, with other settings, has left below this table's starting value.
func (s *state) WantsConfigure(env game.Env) bool { return s.mustFund(s.Config, env) }

func (s *state) mustFund(c config, env game.Env) bool {
	return s.Place.Player == 0 && jackpot.Read(env.Balance).AreBelow(c.Terms.Jackpot)
}

func (s *state) Configure(wanted game.Configured[config], env game.Env) (_ event, err error) {
	e := configured{Configured: wanted}
	if s.mustFund(wanted.Config, env) {
		e.Pools = new(jackpot.Read(env.Balance))
	}
	if s.Place.Player != 0 && wanted.Config.plan() != s.Shoe.Plan {
		e.Seeds, err = newSeedPair(env.Random)
	}
	return e, err
}

func (e configured) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if e.Pools != nil {
		e.Pools.Fund(outcome, e.Config.Terms.Jackpot)
	}
	if e.Seeds != nil && s.Shoe.Number > 0 {
		outcome.Disclosure = s.Shoe.disclosure(s.Latest.Number)
	}
	return nil
}

func (e configured) Apply(s *state, _ game.Step) { s.replaceShoes(e.Seeds) }

// restored replaces both shoes. A bonus in progress stays: all that its player can have learnt since the backup is which pool
// it wins, and that cannot be changed by picking differently.
type restored struct {
	game.Restored

	Seeds *seedPair `json:"seeds,omitempty"`
}

func (s *state) Restore(restore game.Restored, env game.Env) (_ event, err error) {
	e := restored{Restored: restore}
	if s.Shoe.Number > 0 {
		e.Seeds, err = newSeedPair(env.Random)
	}
	return e, err
}

func (e restored) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	if e.Seeds != nil {
		outcome.Disclosure = s.Shoe.disclosure(s.Latest.Number)
	}
	return nil
}

func (e restored) Apply(s *state, _ game.Step) { s.replaceShoes(e.Seeds) }
