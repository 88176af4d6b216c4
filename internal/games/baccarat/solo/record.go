package solo

import (
	"encoding/json"
	"fmt"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Record is what history keeps of a round or of a bonus, which has a round number of its own.
type Record struct {
	Shoe        int         `json:"shoe"`
	RoundInShoe int         `json:"round_in_shoe" doc:"For a bonus, that of the round which started it."`
	Commitment  string      `json:"commitment,omitempty" doc:"The shoe's. A bonus has none."`
	Player      common.Hand `json:"player,omitzero"`
	Banker      common.Hand `json:"banker,omitzero"`
	Winner      string      `json:"winner,omitempty" enum:"player,banker,tie"`
	Bonus       *Bonus      `json:"bonus,omitempty"`
	VoidReason  string      `json:"void_reason,omitempty"`

	BetNames map[common.Bet]common.Names `json:"bet_names,omitempty" doc:"What the house called the bets that were played."`
}

// Detail is what history keeps for the player besides their bets, for use in a dispute.
type Detail struct {
	PlayerSeed   string `json:"player_seed,omitempty" doc:"What the player mixed into the shoe."`
	StartedBonus bool   `json:"started_bonus,omitempty"`
}

func (s *state) ended(number int64, record Record, result game.Result) *game.EndedRound {
	return &game.EndedRound{Round: number, Record: record, Terms: s.Config.Terms, Results: []game.Result{result}}
}

// contributions returns the function that works out a result's contribution to the jackpot under some stored terms. It counts voided
// stakes too, because a void leaves their contribution in the pools.
func contributions(stored []byte) (game.Contribution, error) {
	var terms Terms
	err := json.Unmarshal(stored, &terms)
	return func(_ ledger.Denomination, bets []game.SettledBet, _ bool) turnover.Total {
		staked, _ := game.Totals(bets)
		return terms.Jackpot.ContributionOf(staked)
	}, err
}

// Story tells the round for the back office.
func (r Record) Story() (story []game.Moment) {
	switch {
	case r.Bonus != nil:
		for _, pick := range r.Bonus.Picks {
			story = append(story, game.Moment{At: pick.At, Text: fmt.Sprintf("Card %d is turned: %s", pick.Position+1, pick.Suit)})
		}
		return append(story, game.Moment{Text: fmt.Sprintf("The %s jackpot is won: %s", r.Bonus.Level, r.Bonus.Prize)})
	case r.VoidReason != "":
		return []game.Moment{{Text: "Void: " + r.VoidReason}}
	}
	story = []game.Moment{{Text: fmt.Sprintf("Shoe %d, round %d, under the commitment %s", r.Shoe, r.RoundInShoe, r.Commitment)}}
	for place, c := range common.InOrderDealt(r.Player, r.Banker) {
		story = append(story, game.Moment{Text: fmt.Sprintf("%s: %s", place, c)})
	}
	return append(story, common.Result(r.Player, r.Banker, r.Winner))
}
