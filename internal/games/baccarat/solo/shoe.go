package solo

import (
	"cmp"

	"github.com/sabot-games/sabot/baccarat"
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
	coup, rest, err := baccarat.Play(s.Plan.Shuffle(s.Seed.Draws(s.PlayerSeed))[s.Drawn:])
	return coup, len(rest) < s.Plan.Cut, err
}

// disclosure spends the seed, once the round with that number has ended.
func (s *shoe) disclosure(lastRound int64) game.Disclosure {
	text := s.Seed.Disclosure(s.Plan.Terms(name))
	return game.Disclosure{Text: text, PlayerSeed: s.PlayerSeed, FirstRound: cmp.Or(s.FirstRound, lastRound+1), LastRound: lastRound}
}

// changeShoe brings in the shoe that was promised, and promises another. The player's seed is not carried over to that
// one, since a seed that the table knows before it commits protects nobody.
func (s *state) changeShoe(next fair.Seed) {
	s.Shoe, s.NextShoe = s.NextShoe, shoe{Number: s.NextShoe.Number + 1, Plan: s.NextShoe.Plan, Seed: next}
}
