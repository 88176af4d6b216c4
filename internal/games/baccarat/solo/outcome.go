package solo

import (
	"errors"
	"reflect"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// Record is what history keeps of a round or of a bonus, which has a number of its own.
type Record struct {
	Shoe        int         `json:"shoe"`
	RoundInShoe int         `json:"round_in_shoe" doc:"For a bonus, that of the round which started it."`
	Commitment  string      `json:"commitment,omitempty" doc:"The shoe's. A bonus has none."`
	Player      common.Hand `json:"player,omitzero"`
	Banker      common.Hand `json:"banker,omitzero"`
	Winner      string      `json:"winner,omitempty" enum:"player,banker,tie"`
	Bonus       *Bonus      `json:"bonus,omitempty"`
	VoidReason  string      `json:"void_reason,omitempty"`
}

// Detail is what else a dispute may need.
type Detail struct {
	PlayerSeed   string `json:"player_seed,omitempty" doc:"What the player mixed into the shoe."`
	StartedBonus bool   `json:"started_bonus,omitempty"`
}

// Outcome checks again whatever money depends on, because the audit has nothing else to go by.
func (s *state) Outcome(step game.Step) (outcome game.Outcome, err error) {
	switch event := step.Event.(type) {
	case configured:
		if event.Pools != nil {
			s.jackpotMoves(event.Config.Terms.Jackpot, *event.Pools).Fund(&outcome)
		}
		if event.Seeds != nil && s.Shoe.Number > 0 {
			outcome.Disclosure = s.Shoe.disclosure(s.Latest.Number)
		}
	case restored:
		if event.Seeds != nil {
			outcome.Disclosure = s.Shoe.disclosure(s.Latest.Number)
		}
	case voided:
		outcome = event.outcome(s.place)
	case game.FloorEvent:
		outcome = event.Outcome(0)
	case dealt:
		if err = s.deals(event); err == nil {
			outcome = s.payRound(event)
		}
	case shuffled:
		return game.Outcome{Disclosure: s.Shoe.disclosure(s.Latest.Number)}, s.betweenRounds()
	case seeded:
		err = s.betweenRounds()
	case picked:
		if err = s.turns(event.Position); err == nil {
			outcome = s.payBonus(event, step.At)
		}
	}
	return outcome, err
}

func (s *state) deals(event dealt) error {
	coup, isLast, err := s.Shoe.nextCoup()
	switch {
	case err != nil || !reflect.DeepEqual(coup, event.Coup) || isLast != (event.NextSeed != nil):
		return errors.New("the cards are not the next of the committed shuffle")
	case len(event.Bonus) > 0 && !event.Bonus.Matches():
		return errors.New("the bonus does not end with its third match")
	}
	return s.takes(event.Bets)
}

// payRound has no use for the stakes account, since a stake is decided in the step that places it.
func (s *state) payRound(event dealt) (outcome game.Outcome) {
	round, purse, house := s.roundOf(event), ledger.Player(s.place.Player), ledger.House(s.place.Table)
	staked, returned := game.Totals(round.Bets)
	outcome.Transfer(purse, house, staked, ledger.Stake)
	outcome.Transfer(house, purse, returned, ledger.Payout)
	s.jackpotMoves(s.Config.Terms.Jackpot, event.Pools).Contribute(&outcome, staked)
	common.Take(&outcome, round.Bets, s.Config.Returns)
	record := Record{
		Shoe: round.Shoe, RoundInShoe: round.InShoe, Commitment: s.Shoe.commitment(),
		Player: round.Player, Banker: round.Banker, Winner: round.Winner,
	}
	outcome.Ended = s.ended(round.Number, record, round.Bets, Detail{PlayerSeed: s.Shoe.PlayerSeed, StartedBonus: len(event.Bonus) > 0})
	if round.EndedShoe {
		outcome.Disclosure = s.Shoe.disclosure(round.Number)
	}
	return outcome
}

func (s *state) payBonus(event picked, at time.Time) (outcome game.Outcome) {
	after := s.Bonus.after(event, at)
	if !after.won() {
		return outcome
	}
	s.jackpotMoves(s.Config.Terms.Jackpot, event.Pools).Pay(&outcome, s.place.Player, after.Script.Level())
	record := Record{Shoe: s.Latest.Shoe, RoundInShoe: s.Latest.InShoe, Bonus: after.shown()}
	prize := game.SettledBet{Bet: "jackpot", Returned: after.Prize}
	outcome.Ended = s.ended(s.bonusRound(), record, []game.SettledBet{prize}, Detail{})
	outcome.TakePayout(prize.Bet, prize.Returned)
	return outcome
}

func (s *state) ended(number int64, record Record, bets []game.SettledBet, detail Detail) *game.EndedRound {
	result := game.Result{Player: s.place.Player, Bets: bets, Detail: detail}
	return &game.EndedRound{Round: number, Record: record, Terms: s.Config.Terms, Results: []game.Result{result}}
}
