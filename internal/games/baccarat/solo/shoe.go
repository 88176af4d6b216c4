package solo

import (
	"cmp"
	"io"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// shoe is a shuffle that the table is committed to. Its order is worked out for each round, and never stored.
type shoe struct {
	Number     int         `json:"number"`
	Plan       common.Plan `json:"plan"`
	Seed       fair.Seed   `json:"seed"`
	PlayerSeed string      `json:"player_seed"`

	Drawn      int           `json:"drawn"`
	FirstRound int64         `json:"first_round"`
	Roads      []common.Mark `json:"roads"`
}

func (s *shoe) commitment() string {
	if s.Number == 0 {
		return ""
	}
	return s.Seed.Commitment(s.Plan.Terms(name))
}

// nextCoup returns the coup on top of the shoe, and whether the cut card comes out during it.
func (s *shoe) nextCoup() (coup baccarat.Coup, isLast bool, err error) {
	order := s.Plan.ShuffleFront(s.Seed.Draws(s.PlayerSeed), s.Drawn+common.LongestCoup)
	coup, rest, err := baccarat.Play(order[s.Drawn:])
	return coup, len(rest) < s.Plan.Cut, err
}

// disclosure publishes the seed of a shoe that ends with that round.
func (s *shoe) disclosure(lastRound int64) game.Disclosure {
	text := s.Seed.Disclosure(s.Plan.Terms(name))
	return game.Disclosure{Text: text, PlayerSeed: s.PlayerSeed, FirstRound: cmp.Or(s.FirstRound, lastRound+1), LastRound: lastRound}
}

// changeShoe brings in the shoe that was promised, and promises another. The player's seed is not carried over to that one: a
// seed protects the player only if the table does not know it when it commits.
func (s *state) changeShoe(next fair.Seed) {
	s.Shoe = s.NextShoe
	s.NextShoe = shoe{Number: s.Shoe.Number + 1, Plan: s.Shoe.Plan, Seed: next}
}

// seedPair has the seeds of a shoe and of the one after it.
type seedPair [2]fair.Seed

func newSeedPair(random io.Reader) (*seedPair, error) {
	first, firstErr := fair.NewSeed(random)
	next, nextErr := fair.NewSeed(random)
	return &seedPair{first, next}, cmp.Or(firstErr, nextErr)
}

// replaceShoes gives up both shoes, unless seeds is nil.
func (s *state) replaceShoes(seeds *seedPair) {
	if seeds != nil {
		s.NextShoe = shoe{Number: s.Shoe.Number + 1, Plan: s.Config.plan(), Seed: seeds[0]}
		s.changeShoe(seeds[1])
	}
}

func (s *state) requireBetweenRounds() error {
	return cmp.Or(game.Require(!s.picking(), errBonusFirst), betting.AdmitAction(s.Actions))
}

type (
	shuffleMove struct{}
	shuffled    struct {
		NextSeed fair.Seed `json:"next_seed"`
	}
)

func (shuffleMove) Decide(_ *state, env game.Env) (event, error) {
	next, err := fair.NewSeed(env.Random)
	return shuffled{NextSeed: next}, err
}

func (shuffled) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Disclosure = s.Shoe.disclosure(s.Latest.Number)
	return s.requireBetweenRounds()
}

func (e shuffled) Apply(s *state, _ game.Step) {
	s.changeShoe(e.NextSeed)
	s.Actions++
}

type (
	seedMove struct {
		Seed *string `json:"seed" doc:"Up to 64 characters, or empty for none." nullable:"false"`
	}
	seeded struct {
		PlayerSeed string `json:"player_seed"`
	}
)

func (m seedMove) Decide(*state, game.Env) (event, error) {
	const longestSeed = 64
	if m.Seed == nil {
		return nil, refusal.Invalid("malformed", `The command needs a "seed".`)
	}
	line, err := plaintext.Line(*m.Seed, longestSeed)
	if err != nil && *m.Seed != "" {
		return nil, refusal.Invalid("bad_seed", "The seed %s.", err)
	}
	return seeded{PlayerSeed: line}, nil
}

func (seeded) Outcome(s *state, _ game.Step, _ *game.Outcome) error { return s.requireBetweenRounds() }

func (e seeded) Apply(s *state, _ game.Step) {
	s.NextShoe.PlayerSeed = e.PlayerSeed
	s.Actions++
}
