package baccarat

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/money"
)

// Bet is the name of a built-in bet, such as "banker" or "lucky-6", or of one of a house's own.
type Bet string

// The main bets. Every other bet is a side bet.
const (
	Player Bet = "player"
	Banker Bet = "banker"
	Tie    Bet = "tie"
)

var betName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

// builtIn lists the twenty bets of [baccarat.Bets], which this package calls the first twenty, and then the ten of
// [baccarat.FurtherBets]. positionOf gives each one's index in that list.
var builtIn, positionOf = func() (bets []Bet, positions map[Bet]int) {
	for _, bet := range baccarat.Bets() {
		bets = append(bets, Bet(bet.String()))
	}
	for _, further := range baccarat.FurtherBets() {
		bets = append(bets, Bet(further.Name))
	}
	positions = map[Bet]int{}
	for i, bet := range bets {
		positions[bet] = i
	}
	return bets, positions
}()

var firstTwenty = builtIn[:len(baccarat.Bets())]

// FirstTwenty returns the bets that a live table offers unless its settings say otherwise.
func FirstTwenty() []Bet { return slices.Clone(firstTwenty) }

func (b Bet) String() string { return string(b) }

// UnmarshalText accepts any name that a bet could have. Whether a table has such a bet is for its [Offer] to say.
func (b *Bet) UnmarshalText(text []byte) error {
	if i, isBuiltIn := positionOf[Bet(text)]; isBuiltIn {
		*b = builtIn[i] // All players' stakes share this one copy of the name.
		return nil
	}
	if !betName.Match(text) {
		return unknown(Bet(text))
	}
	*b = Bet(text)
	return nil
}

func unknown(bet Bet) error { return fmt.Errorf("%.24q is %w", bet, baccarat.ErrUnknownBet) }

// Compare puts the built-in bets first, in their usual order, and a house's own after them by name.
func (b Bet) Compare(other Bet) int {
	return cmp.Or(cmp.Compare(b.position(), other.position()), strings.Compare(string(b), string(other)))
}

func (b Bet) position() int {
	if i, isBuiltIn := positionOf[b]; isBuiltIn {
		return i
	}
	return len(builtIn)
}

func (b Bet) isBuiltIn() bool { return b.position() < len(builtIn) }

// IsSideBet reports whether b is anything but Player, Banker and Tie.
func (b Bet) IsSideBet() bool { return b != Player && b != Banker && b != Tie }

// inPayTable returns the bet as the public package knows it, or false if it is not one of the first twenty.
func (b Bet) inPayTable() (baccarat.Bet, bool) {
	i := b.position()
	return baccarat.Bet(i), i < len(firstTwenty)
}

// opposite returns the bet that a player may not hold together with b, unless the table allows opposite bets.
func (b Bet) opposite() (Bet, bool) {
	public, _ := b.inPayTable()
	other, exists := public.Opposite()
	return builtIn[other], exists
}

// usualBet is a built-in bet at its usual prizes. Its lines are shared, and must not be changed.
type usualBet struct {
	lines baccarat.Definition
	pays  money.Odds
}

// usualBets has the built-in bets under each rule for paying Banker.
var usualBets = sync.OnceValue(func() map[baccarat.BankerPays]map[Bet]usualBet {
	byRule := map[baccarat.BankerPays]map[Bet]usualBet{}
	for _, rule := range []baccarat.BankerPays{baccarat.Commission, baccarat.HalfOnSix, baccarat.PushOnThreeCard7} {
		bets, pays := map[Bet]usualBet{}, baccarat.NewPayTable(rule)
		for _, bet := range baccarat.Bets() {
			bets[builtIn[bet]] = usualBet{pays.Definition(bet), pays.Odds(bet)}
		}
		for _, further := range baccarat.FurtherBets() {
			bets[Bet(further.Name)] = usualBet{further.Lines, further.Lines.TopOdds()}
		}
		byRule[rule] = bets
	}
	return byRule
})

// UsuallyWins reports whether a built-in bet wins under its usual lines, when Banker pays a commission.
func (b Bet) UsuallyWins(coup baccarat.Coup) bool {
	return usualBets()[baccarat.Commission][b].lines.Wins(coup.Ending())
}
