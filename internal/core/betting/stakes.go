// Package betting is what games with a betting window have in common: stakes, limits, and each player's bet slip with its
// commands bet, undo, clear, double and rebet. Like a game, it has no I/O or clock.
package betting

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Bet is the type B of a game's bets, such as Player, Banker and Tie. A *B must also be an [encoding.TextUnmarshaler] that reads
// what String writes.
type Bet[B any] interface {
	comparable
	fmt.Stringer
	// Compare gives the order in which bets are checked, settled and listed.
	Compare(B) int
}

// Name is a [Bet] for a game whose bets are nothing but names.
type Name string

const longestName = 24

func (n Name) String() string { return string(n) }

// Compare orders names alphabetically.
func (n Name) Compare(other Name) int { return strings.Compare(string(n), string(other)) }

// UnmarshalText accepts any short name. Whether the table offers such a bet is for the game to say.
func (n *Name) UnmarshalText(text []byte) error {
	if len(text) > longestName {
		return fmt.Errorf("%.*q is too long for the name of a bet", longestName, text)
	}
	*n = Name(text)
	return nil
}

func parseBet[B Bet[B]](name string) (bet B, err error) {
	err = any(&bet).(encoding.TextUnmarshaler).UnmarshalText([]byte(name))
	return bet, err
}

// Stakes is an amount for each of some bets.
type Stakes[B Bet[B]] map[B]money.Amount

// StakesOf returns the stakes of bets that were settled.
func StakesOf[B Bet[B]](settled []game.SettledBet) (Stakes[B], error) {
	stakes := make(Stakes[B], len(settled))
	for _, each := range settled {
		bet, err := parseBet[B](each.Bet)
		if err != nil {
			return nil, err
		}
		stakes[bet] = each.Stake
	}
	return stakes, nil
}

// UnmarshalJSON reads amounts by the names of their bets. An unknown bet and too large an amount get refusals of their own.
func (s *Stakes[B]) UnmarshalJSON(data []byte) error {
	var named map[string]money.Amount
	if err := json.Unmarshal(data, &named); err != nil {
		return err
	}
	*s = make(Stakes[B], len(named))
	for name, amount := range named {
		bet, err := parseBet[B](name)
		if err != nil {
			return refusal.Invalid("unknown_bet", "%s.", err)
		}
		if amount > money.Max {
			return refusal.Invalid("bad_amount", "An amount is at most %s.", money.Max)
		}
		(*s)[bet] = amount
	}
	return nil
}

// Bets returns the bets in their order. Use it wherever the order can be seen, since that of a map is random.
func (s Stakes[B]) Bets() []B { return slices.SortedFunc(maps.Keys(s), B.Compare) }

// Sum returns the total of the stakes.
func (s Stakes[B]) Sum() (sum money.Amount) {
	for _, amount := range s {
		sum += amount
	}
	return sum
}

// Value returns what each stake is worth in the base currency.
func (s Stakes[B]) Value(d ledger.Denomination) Stakes[B] {
	values := make(Stakes[B], len(s))
	for bet, amount := range s {
		values[bet] = d.Value(amount)
	}
	return values
}

// AdmitCoins refuses stakes unless each is a whole number of coins.
func (s Stakes[B]) AdmitCoins(d ledger.Denomination) error {
	if !d.IsWhole {
		return nil
	}
	for _, bet := range s.Bets() {
		if err := d.AdmitCoins(s[bet]); err != nil {
			return err
		}
	}
	return nil
}

// Clone returns a copy that is never nil.
func (s Stakes[B]) Clone() Stakes[B] { return s.Only(func(B) bool { return true }) }

// Only returns a copy with just the wanted bets.
func (s Stakes[B]) Only(wanted func(B) bool) Stakes[B] {
	kept := make(Stakes[B], len(s))
	for bet, amount := range s {
		if wanted(bet) {
			kept[bet] = amount
		}
	}
	return kept
}
