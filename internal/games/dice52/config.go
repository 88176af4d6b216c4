package dice52

import (
	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
)

// rulesVersion goes up when the same dice and stakes would be paid differently.
const rulesVersion = 1

// config is a table's settings with every default filled in. The journal stores it.
type config struct {
	Automatic bool  `json:"automatic"`
	Terms     Terms `json:"terms"`
	Diamonds  []int `json:"diamonds"`
	Pace      pace  `json:"pace"`
}

type pace struct {
	Betting       game.Duration `json:"betting"`
	BetweenThrows game.Duration `json:"between_throws"`
	Throw         game.Duration `json:"throw"`
	Roll          game.Duration `json:"roll"`
	Result        game.Duration `json:"result"`
	Away          game.Duration `json:"away"`
}

// Terms is what a series is played and paid under.
type Terms struct {
	RulesVersion        int                          `json:"rules_version"`
	Board               dice52.Board                 `json:"board"`
	Limits              map[dice52.Bet]betting.Limit `json:"limits" doc:"Every bet's, per player."`
	UntouchedSevenRides bool                         `json:"untouched_seven_rides"`
}

type configured struct {
	game.Configured[config]

	NextSeed *fair.Seed `json:"next_seed"`
}

func (s *state) Configure(wanted game.Configured[config], env game.Env) (event, error) {
	if !wanted.Config.Automatic || s.NextSeed != nil {
		return configured{wanted, s.NextSeed}, nil
	}
	next, err := fair.NewSeed(env.Random)
	return configured{wanted, &next}, err
}

func (configured) Outcome(*state, game.Step, *game.Outcome) error { return nil }

func (e configured) Apply(s *state, _ game.Step) {
	s.NextRules = e.Config.rules()
	s.NextSeed = e.NextSeed
}

// configuredInFormat1 is the event "configured" as the first release stored it, with parts of the config inside a copy of the [Rules]
// view.
type configuredInFormat1 struct {
	Config struct {
		Automatic bool
		Pace      pace
		Rules     struct {
			Terms    Terms
			Diamonds []int
		}
	}
	NextSeed *fair.Seed `json:"next_seed"`
}

func (e configuredInFormat1) Upgrade() event {
	old := e.Config
	upgraded := configured{NextSeed: e.NextSeed}
	upgraded.Config = config{Automatic: old.Automatic, Terms: old.Rules.Terms, Diamonds: old.Rules.Diamonds, Pace: old.Pace}
	return upgraded
}

// restored replaces the seed that was promised for the next series. It also ends a series that nobody had entered, whose seed
// would otherwise be kept for the next betting window.
type restored struct {
	game.Restored

	NextSeed *fair.Seed `json:"next_seed"`
}

func (s *state) Restore(restore game.Restored, env game.Env) (event, error) {
	if s.NextSeed == nil {
		return restored{restore, nil}, nil
	}
	next, err := fair.NewSeed(env.Random)
	return restored{restore, &next}, err
}

func (restored) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Disclosure = s.disclosure()
	return nil
}

func (e restored) Apply(s *state, _ game.Step) {
	s.NextSeed = e.NextSeed
	s.endSeries()
}
