// Package dice52 has the rules of Dice52: the board as data, every bet, and their exact chances and returns.
//
// A shooter throws two dice for as long as possible without a seven. Each such throw moves the main game's stakes one
// field along a track, and they are paid on the way.
package dice52

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Roll is the two dice of one throw.
type Roll [2]int

// Valid reports whether both dice show 1 to 6.
func (r Roll) Valid() bool { return min(r[0], r[1]) >= 1 && max(r[0], r[1]) <= 6 }

// Total returns the sum of the dice.
func (r Roll) Total() int { return r[0] + r[1] }

// IsSeven reports whether the roll ends a series.
func (r Roll) IsSeven() bool { return r.Total() == 7 }

// Kind is a family of bets.
type Kind int

// The kinds, and what [Bet.Number] means for each.
const (
	// Base is the compulsory stake on the start field.
	Base Kind = iota
	// OddsField is paid when the track reaches the field with that number.
	OddsField
	// Double is a black field: the next throw shows that number twice.
	Double
	// Total is a black field: the next throw has that total.
	Total
	// Seven is a black field: the next throw is a seven. Its win can ride up the ladder.
	Seven
	// WhiteDouble is paid for each such double, and stays until a seven.
	WhiteDouble
	// WhiteTotal is paid for each such total, and stays until a seven.
	WhiteTotal
)

var kindNames = [...]string{"base", "odds-", "double-", "total-", "seven", "white-double-", "white-"}

// Bet is one bet. It is written by its name, such as "base", "odds-13" or "white-double-2".
type Bet struct {
	Kind   Kind
	Number int
}

// ErrUnknownBet is wrapped by every error about a name that no bet has.
var ErrUnknownBet = errors.New("not a Dice52 bet")

// SideBets returns the black fields and then the white ones.
func SideBets() []Bet {
	var bets []Bet
	add := func(kind Kind, numbers ...int) {
		for _, number := range numbers {
			bets = append(bets, Bet{kind, number})
		}
	}
	add(Double, 1, 2, 3, 4, 5, 6)
	add(Total, 3, 4, 5, 6, 8, 9, 10, 11)
	add(Seven, 0)
	add(WhiteDouble, 1, 2, 3, 4, 5, 6)
	add(WhiteTotal, 6, 8)
	return bets
}

var sideBets = SideBets()

func (b Bet) isSideBet() bool { return slices.Contains(sideBets, b) }

// ParseBet returns the bet with that name. Whether an odds field exists is for a [Board] to say.
func ParseBet(name string) (Bet, error) {
	field, _ := strconv.Atoi(strings.TrimPrefix(name, kindNames[OddsField]))
	for _, bet := range append(SideBets(), Bet{Kind: Base}, Bet{OddsField, max(field, 1)}) {
		if bet.String() == name {
			return bet, nil
		}
	}
	return Bet{}, fmt.Errorf("%.24q is %w", name, ErrUnknownBet)
}

// IsMain reports whether b belongs to the main game, whose stakes move along the track.
func (b Bet) IsMain() bool { return b.Kind == Base || b.Kind == OddsField }

// IsBlack reports whether the next throw decides b.
func (b Bet) IsBlack() bool { return b.Kind == Double || b.Kind == Total || b.Kind == Seven }

// IsWhite reports whether b stays until a seven.
func (b Bet) IsWhite() bool { return b.Kind == WhiteDouble || b.Kind == WhiteTotal }

// Wins reports whether a side bet wins on roll.
func (b Bet) Wins(roll Roll) bool {
	switch b.Kind {
	case Double, WhiteDouble:
		return roll == Roll{b.Number, b.Number}
	case Total, WhiteTotal:
		return roll.Total() == b.Number
	}
	return b.Kind == Seven && roll.IsSeven()
}

// Loses reports whether roll takes a stake on b that has not been paid.
func (b Bet) Loses(roll Roll) bool {
	if b.IsBlack() {
		return !b.Wins(roll)
	}
	return roll.IsSeven()
}

// Compare orders bets as [Board.Bets] lists them.
func (b Bet) Compare(other Bet) int {
	return cmp.Or(cmp.Compare(b.Kind, other.Kind), cmp.Compare(b.Number, other.Number))
}

// String returns the bet's name.
func (b Bet) String() string {
	switch {
	case b.Kind < Base || b.Kind > WhiteTotal:
		return fmt.Sprintf("Bet(%d, %d)", b.Kind, b.Number)
	case b.Kind == Base || b.Kind == Seven:
		return kindNames[b.Kind]
	}
	return kindNames[b.Kind] + strconv.Itoa(b.Number)
}

// MarshalText writes the bet's name. It fails for a bet that [ParseBet] does not know, such as a total of 7.
func (b Bet) MarshalText() ([]byte, error) {
	// Every view writes its bets, so this spells no other name.
	if b.Kind == Base || b.Kind == Seven || b.Kind == OddsField && b.Number > 0 || b.isSideBet() {
		return []byte(b.String()), nil
	}
	return nil, fmt.Errorf("%.24q is %w", b.String(), ErrUnknownBet)
}

// UnmarshalText reads a bet's name.
func (b *Bet) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBet(string(text))
	return err
}
