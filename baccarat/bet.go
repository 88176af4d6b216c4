package baccarat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Bet is one of the twenty bets that a [PayTable] holds odds for. Its text form is its name, such as "banker" or "egalite-7".
// The zero value is [BetPlayer].
type Bet uint

// The first ten bets. [Egalite] returns the other ten.
const (
	// BetPlayer wins if Player has the higher total. A tie is a push: the stake is returned.
	BetPlayer Bet = iota
	// BetBanker wins if Banker has the higher total. A tie is a push.
	BetBanker
	// BetTie wins if the totals are equal.
	BetTie
	// BetPlayerPair wins if Player's first two cards have the same rank.
	BetPlayerPair
	// BetBankerPair wins if Banker's first two cards have the same rank.
	BetBankerPair
	// BetEitherPair wins if at least one hand starts with a pair.
	BetEitherPair
	// BetPerfectPair wins if at least one hand starts with two cards of the same rank and suit.
	BetPerfectPair
	// BetBig wins if the coup takes five or six cards.
	BetBig
	// BetSmall wins if the coup takes four cards.
	BetSmall
	// BetSuper6 wins if Banker wins with a total of 6.
	BetSuper6
	firstEgalite
)

const betCount = len(betNames)

var betNames = [...]string{
	"player", "banker", "tie", "player-pair", "banker-pair", "either-pair", "perfect-pair", "big", "small", "super-6",
	"egalite-0", "egalite-1", "egalite-2", "egalite-3", "egalite-4",
	"egalite-5", "egalite-6", "egalite-7", "egalite-8", "egalite-9",
}

// ErrUnknownBet is wrapped by the errors for a name or a value that is not one of the twenty bets.
var ErrUnknownBet = errors.New("not a baccarat bet")

// Egalite returns the bet that the hands tie at total. It panics unless total is 0 to 9.
func Egalite(total int) Bet {
	if total < 0 || total > 9 {
		panic(fmt.Sprintf("baccarat: no hand totals %d", total))
	}
	return firstEgalite + Bet(total)
}

// Bets returns all twenty bets in the order of their values, starting with Player, Banker and Tie.
func Bets() []Bet {
	bets := make([]Bet, betCount)
	for i := range bets {
		bets[i] = Bet(i)
	}
	return bets
}

// ParseBet returns the bet with the given name, such as "player-pair". Names are in lower case, as [Bet.String] returns them.
func ParseBet(name string) (Bet, error) {
	i := slices.Index(betNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("%.24q is %w", name, ErrUnknownBet)
	}
	return Bet(i), nil
}

// Compare orders bets as [Bets] lists them, for [slices.SortFunc].
func (b Bet) Compare(other Bet) int { return cmp.Compare(b, other) }

// IsSideBet reports whether b is anything but Player, Banker and Tie.
func (b Bet) IsSideBet() bool { return b > BetTie }

// Opposite returns the bet that wins exactly when b loses. Player and Banker are opposites, and so are Big and Small.
// For any other bet it returns false.
func (b Bet) Opposite() (Bet, bool) {
	switch b {
	case BetPlayer:
		return BetBanker, true
	case BetBanker:
		return BetPlayer, true
	case BetBig:
		return BetSmall, true
	case BetSmall:
		return BetBig, true
	}
	return 0, false
}

// Wins reports whether b wins on a finished coup. A push, which only returns the stake, is not a win.
func (b Bet) Wins(coup Coup) bool {
	return b < Bet(betCount) && evenMoney()[0][b].lines.Wins(coup.Ending())
}

// String returns the bet's name.
func (b Bet) String() string {
	if b >= Bet(betCount) {
		return fmt.Sprintf("Bet(%d)", uint(b))
	}
	return betNames[b]
}

// MarshalText returns the bet's name. It fails for a value that is not one of the twenty bets.
func (b Bet) MarshalText() ([]byte, error) {
	if b >= Bet(betCount) {
		return nil, fmt.Errorf("%s is %w", b, ErrUnknownBet)
	}
	return []byte(b.String()), nil
}

// UnmarshalText reads a bet's name, as [ParseBet] does.
func (b *Bet) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBet(string(text))
	return err
}
