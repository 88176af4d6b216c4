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

// IsSeven reports whether the dice total seven, which ends a series.
func (r Roll) IsSeven() bool { return r.Total() == 7 }

// Kind is a family of bets.
type Kind int

// The kinds of bet. Each comment says what [Bet.Number] means for that kind.
const (
	// Base is the compulsory stake of the main game. Number is 0.
	Base Kind = iota
	// OddsField wins if the series reaches the field Number.
	OddsField
	// Double is a black bet that both dice show Number on the next throw.
	Double
	// Total is a black bet that the next throw totals Number.
	Total
	// Seven is a black bet that the next throw is a seven. Its win can ride up [Board.Ladder]. Number is 0.
	Seven
	// WhiteDouble is a white bet that wins each time both dice show Number, until a seven.
	WhiteDouble
	// WhiteTotal is a white bet that wins each time a throw totals Number, until a seven.
	WhiteTotal
)

var kindNames = [...]string{"base", "odds-", "double-", "total-", "seven", "white-double-", "white-"}

// Bet is one bet. Its text form is its name, such as "base", "odds-13" or "white-double-2". The zero value is the base stake.
type Bet struct {
	Kind   Kind
	Number int
}

// ErrUnknownBet is wrapped by the errors for a name or a value that is not a Dice52 bet.
var ErrUnknownBet = errors.New("not a Dice52 bet")

// SideBets returns every side bet: the black ones, and then the white ones.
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

// fixedBets has the bets that every board has, by name.
var fixedBets = func() map[string]Bet {
	byName := map[string]Bet{}
	for _, bet := range append(SideBets(), Bet{Kind: Base}) {
		byName[bet.String()] = bet
	}
	return byName
}()

// ParseBet returns the bet with the given name. It accepts "odds-N" for any positive N, because it is the [Board] that
// decides which odds fields exist.
func ParseBet(name string) (Bet, error) {
	if bet, found := fixedBets[name]; found {
		return bet, nil
	}
	// Writing the name out again rejects other spellings of the number, such as "odds-04".
	field, _ := strconv.Atoi(strings.TrimPrefix(name, kindNames[OddsField]))
	if bet := (Bet{OddsField, field}); field > 0 && bet.String() == name {
		return bet, nil
	}
	return Bet{}, fmt.Errorf("%.24q is %w", name, ErrUnknownBet)
}

// IsMain reports whether b belongs to the main game: the base stake or an odds field.
func (b Bet) IsMain() bool { return b.Kind == Base || b.Kind == OddsField }

// IsBlack reports whether b is a black side bet, which the next throw decides.
func (b Bet) IsBlack() bool { return b.Kind == Double || b.Kind == Total || b.Kind == Seven }

// IsWhite reports whether b is a white side bet, which stays on the board until a seven.
func (b Bet) IsWhite() bool { return b.Kind == WhiteDouble || b.Kind == WhiteTotal }

// Wins reports whether the side bet b wins on roll. It is always false for the main game, whose bets win by the position
// on the track.
func (b Bet) Wins(roll Roll) bool {
	switch b.Kind {
	case Double, WhiteDouble:
		return roll == Roll{b.Number, b.Number}
	case Total, WhiteTotal:
		return roll.Total() == b.Number
	}
	return b.Kind == Seven && roll.IsSeven()
}

// Loses reports whether a stake on b is lost on roll. A black bet loses whenever it does not win. Every other bet loses
// on a seven.
func (b Bet) Loses(roll Roll) bool {
	if b.IsBlack() {
		return !b.Wins(roll)
	}
	return roll.IsSeven()
}

// Compare returns -1, 0 or +1 as b comes before, equals or comes after other in the order of [Board.Bets].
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

// MarshalText returns the bet's name. It fails for a bet that [ParseBet] does not know, such as a total of 7.
func (b Bet) MarshalText() ([]byte, error) {
	name := b.String()
	if _, err := ParseBet(name); err != nil {
		return nil, err
	}
	return []byte(name), nil
}

// UnmarshalText reads a bet's name, as [ParseBet] does.
func (b *Bet) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBet(string(text))
	return err
}
