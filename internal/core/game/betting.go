package game

import (
	"encoding/json"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/money"
)

const (
	// mostActions bounds what one player can add to a round. Taking stakes back stays possible beyond it.
	mostActions = 500
)

// Limit is what one player may hold on one bet.
type Limit struct {
	Min money.Amount `json:"min"`
	Max money.Amount `json:"max"`
}

// Admit refuses to add a stake to what is held, unless the sum is within the limit.
func (l Limit) Admit(bet fmt.Stringer, held, added money.Amount) error {
	switch {
	case added <= 0:
		return refusal.Invalid("bad_amount", "A stake must be above zero.").On(bet)
	case held+added < l.Min:
		return refusal.Conflict("below_minimum", "The minimum on %s is %s.", bet, l.Min).On(bet).WithLimit(l.Min)
	case held+added > l.Max:
		return refusal.Conflict("above_maximum", "The maximum on %s is %s.", bet, l.Max).On(bet).WithLimit(l.Max)
	}
	return nil
}

// Crowd is a number of players and their money.
type Crowd struct {
	Players int          `json:"players"`
	Amount  money.Amount `json:"amount"`
}

// MoveStake adds an amount, which can be negative, to what a player holds on a bet and to the crowd's total.
// Neither map keeps a bet that nobody holds.
func MoveStake[Bet comparable](held map[Bet]money.Amount, crowds map[Bet]Crowd, bet Bet, amount money.Amount) {
	crowd := crowds[bet]
	if held[bet] == 0 {
		crowd.Players++
	}
	held[bet] += amount
	crowd.Amount += amount
	if held[bet] == 0 {
		crowd.Players--
		delete(held, bet)
	}
	if crowds[bet] = crowd; crowd.Players == 0 {
		delete(crowds, bet)
	}
}

// Sum returns the total of stakes.
func Sum[Bet comparable](stakes map[Bet]money.Amount) (sum money.Amount) {
	for _, amount := range stakes {
		sum += amount
	}
	return sum
}

// Staked returns what the crowds on all bets hold together.
func Staked[Bet comparable](crowds map[Bet]Crowd) (sum money.Amount) {
	for _, crowd := range crowds {
		sum += crowd.Amount
	}
	return sum
}

// DecodeStakes reads amounts by the names of their bets, and gives an unknown bet a refusal of its own.
func DecodeStakes[Bet comparable](data []byte, parse func(string) (Bet, error)) (map[Bet]money.Amount, error) {
	var named map[string]money.Amount
	if err := json.Unmarshal(data, &named); err != nil {
		return nil, err
	}
	stakes := make(map[Bet]money.Amount, len(named))
	for name, amount := range named {
		bet, err := parse(name)
		if err != nil {
			return nil, refusal.Invalid("unknown_bet", "%s.", err)
		}
		if amount > money.Max {
			return nil, refusal.Invalid("bad_amount", "An amount is at most %s.", money.Max)
		}
		stakes[bet] = amount
	}
	return stakes, nil
}

// AdmitAction refuses a stake from a player who has already acted so many times in the round.
func AdmitAction(actions int) error {
	if actions >= mostActions {
		return refusal.Conflict("too_many_actions", "A player has %d actions in one round.", mostActions)
	}
	return nil
}

// NotOffered refuses a bet that the game knows and the table does not have.
func NotOffered(bet fmt.Stringer) error {
	return refusal.Conflict("bet_not_offered", "This table does not offer %s.", bet).On(bet)
}

// The refusals that read the same in every game.
var (
	ErrNoBets            = refusal.Invalid("malformed", `The command needs "bets", with an amount for each.`)
	ErrBettingClosed     = refusal.Conflict("betting_closed", "No more bets: wait for the next round.")
	ErrNothingToUndo     = refusal.Conflict("nothing_to_undo", "There is no bet to take back.")
	ErrNothingToDouble   = refusal.Conflict("nothing_to_double", "There is no bet to double.")
	ErrNothingToRebet    = refusal.Conflict("nothing_to_rebet", "There is no bet to repeat.")
	ErrBettingOpen       = refusal.Conflict("betting_open", "Betting is still open.")
	ErrNothingToTakeBack = refusal.Conflict("nothing_to_take_back", "There is nothing to take back.")
	ErrNoRound           = refusal.Conflict("no_round", "No round is in play.")
	ErrRoundInPlay       = refusal.Conflict("round_in_play", "The round in play must be confirmed or voided first.")
)
