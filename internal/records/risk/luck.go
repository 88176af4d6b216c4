package risk

import (
	"fmt"
	"math"
)

// Luck is measured by a side wager on the player. Each round, an imagined bettor risks a share of their wealth at fair odds on the
// player getting back more than the RTP promises. While the game is fair, that wealth cannot be expected to grow, whatever the bets and
// their prizes. So the chance that it grows a hundred million times from any one round on is at most one in a hundred million.
// A z-score would not do, because one win at 250:1 gives a huge one.

// shares are what the imagined bettors risk. The smallest notices a slight, lasting advantage, and the largest a blatant one.
var shares = [...]float64{0.05, 0.2, 0.5}

const (
	beyondChance = 1e8
	// scaleKept lets the scale follow a player who has lowered their stakes.
	scaleKept = 0.99
)

type luck struct {
	// Scale is about the most that a round has lately been expected to return. Smaller rounds count for less.
	Scale float64          `json:"scale"`
	Runs  [len(shares)]run `json:"runs"`
}

// run is the rounds since an imagined bettor's wealth was last at its starting value. They start again whenever it falls below.
type run struct {
	LogWealth float64 `json:"log,omitempty"`
	First     string  `json:"first,omitempty"`
	Rounds    int64   `json:"rounds,omitempty"`
	Returned  float64 `json:"returned,omitempty"`
	Expected  float64 `json:"expected,omitempty"`
}

// followLuck adds a round to the luck of a player, or of all players at a dealer's table. It completes the finding if it is due.
func (w *Watch) followLuck(r *Round, l *luck, decisions []decision, f Finding) {
	var returned, expected float64
	for _, d := range decisions {
		// The wins of such bets follow from each other, and would count as luck many times.
		if !d.SpansRounds {
			returned += d.returned
			expected += d.stake * d.RTP
		}
	}
	if expected == 0 {
		return
	}
	l.Scale = max(expected, l.Scale*scaleKept)
	for i, share := range shares {
		run := &l.Runs[i]
		run.add(r, math.Log1p(share*(returned-expected)/l.Scale), returned, expected)
		if run.LogWealth < math.Log(beyondChance) {
			continue
		}
		const text = "Over %d rounds, %s came back where %s was to be expected."
		f.Summary = fmt.Sprintf(text, run.Rounds, amount(run.Returned), amount(run.Expected))
		f.Evidence = []Evidence{{run.First, "The run begins."}, {r.ID.String(), f.Summary}}
		w.find(r, f)
		*l = luck{}
		return
	}
}

func (u *run) add(r *Round, growth, returned, expected float64) {
	u.LogWealth += growth
	if u.LogWealth <= 0 {
		*u = run{}
		return
	}
	if u.Rounds == 0 {
		u.First = r.ID.String()
	}
	u.Rounds++
	u.Returned += returned
	u.Expected += expected
}
