package live

import (
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// rulesVersion goes up when the same cards and stakes would be paid differently.
const rulesVersion = 1

// config is a table's settings with every default filled in. The journal stores it.
type config struct {
	Terms Terms `json:"terms"`
	// RTPs has each bet's exact return from a full shoe.
	RTPs map[common.Bet]float64 `json:"rtps"`
	Plan plan                   `json:"plan"`
	// CutCard is the setting cut_card. Plan.Cut has the same value at an automatic table, and is 0 where a dealer places the card.
	CutCard           int     `json:"cut_card"`
	Pace              pace    `json:"pace"`
	DoubleReadSeconds float64 `json:"double_read_seconds"`
	// HasReader is true if the table has a card-reading shoe.
	HasReader bool `json:"reader,omitempty"`
	// Barcodes has the cards by their codes, as normalCode writes them. No console gets it, so none can read a hidden card.
	Barcodes map[string]card.Card `json:"barcodes,omitempty"`
}

type pace struct {
	Betting game.Duration `json:"betting"`
	Card    game.Duration `json:"card"`
	Result  game.Duration `json:"result"`
	Shuffle game.Duration `json:"shuffle"`
	Squeeze game.Duration `json:"squeeze"`
	Away    game.Duration `json:"away"`
}

// Terms is what a round is played and paid under.
type Terms struct {
	common.Offer

	RulesVersion       int  `json:"rules_version"`
	SideBetsUntilRound int  `json:"side_bets_until_round" doc:"0 for the whole shoe."`
	CloseFavourable    bool `json:"close_favourable_side_bets" doc:"A side bet closes for the shoe once it favours the player."`
}

type configured struct {
	game.Configured[config]

	NextShoe *sealedShoe `json:"next_shoe"`
}

// Configure seals another next shoe only if the one that was promised no longer fits the settings.
func (s *state) Configure(wanted game.Configured[config], env game.Env) (event, error) {
	if wanted.Config.Plan == s.Config.Plan {
		return configured{wanted, s.NextShoe}, nil
	}
	next, err := seal(wanted.Config.Plan, env.Random)
	return configured{wanted, next}, err
}

func (configured) Outcome(*state, game.Step, *game.Outcome) error { return nil }

func (e configured) Apply(s *state, _ game.Step) { s.NextShoe = e.NextShoe }

// configuredInFormat1 is the event "configured" as the first release stored it, with parts of the config inside a copy of the [Rules]
// view.
type configuredInFormat1 struct {
	Config struct {
		Rules struct {
			Terms             Terms
			Returns           map[common.Bet]float64
			CutCard           int     `json:"cut_card"`
			DoubleReadSeconds float64 `json:"double_read_seconds"`
		}
		Plan     plan
		Pace     pace
		Barcodes map[string]card.Card
	}
	NextShoe *sealedShoe `json:"next_shoe"`
}

func (e configuredInFormat1) Upgrade() event {
	old := e.Config
	upgraded := configured{NextShoe: e.NextShoe}
	upgraded.Config = config{
		Terms: old.Rules.Terms, RTPs: old.Rules.Returns, CutCard: old.Rules.CutCard, DoubleReadSeconds: old.Rules.DoubleReadSeconds,
		Plan: old.Plan, Pace: old.Pace, Barcodes: old.Barcodes,
	}
	return upgraded
}

// restored ends the shoe in use after the database has been restored from a backup. That includes a shoe that a person deals, because
// cards have left it since the backup was made.
type restored struct {
	game.Restored

	NextShoe *sealedShoe `json:"next_shoe"`
}

func (s *state) Restore(restore game.Restored, env game.Env) (event, error) {
	next, err := seal(s.Config.Plan, env.Random)
	return restored{restore, next}, err
}

func (restored) Outcome(*state, game.Step, *game.Outcome) error { return nil }

func (e restored) Apply(s *state, _ game.Step) {
	s.NextShoe = e.NextShoe
	if s.Shoe != nil {
		s.Shoe.Finished = true
	}
}
