package baccarat

import (
	"errors"
	"fmt"
	"slices"
)

// Bet is one of the twenty bets. It is written by its name, such as "banker" or "egalite-7". The zero value is [BetPlayer].
type Bet uint

// The bets. [Egalite] gives the other ten.
const (
	BetPlayer Bet = iota
	BetBanker
	BetTie
	BetPlayerPair
	BetBankerPair
	BetEitherPair
	BetPerfectPair
	BetBig
	BetSmall
	BetSuper6
	firstEgalite
)

const betCount = len(betNames)

var betNames = [...]string{
	"player", "banker", "tie", "player-pair", "banker-pair", "either-pair", "perfect-pair", "big", "small", "super-6",
	"egalite-0", "egalite-1", "egalite-2", "egalite-3", "egalite-4",
	"egalite-5", "egalite-6", "egalite-7", "egalite-8", "egalite-9",
}

// ErrUnknownBet is wrapped by every error about a name that no bet has.
var ErrUnknownBet = errors.New("not a baccarat bet")

// Egalite returns the bet that the hands tie at total. It panics unless total is 0 to 9.
func Egalite(total int) Bet {
	if total < 0 || total > 9 {
		panic(fmt.Sprintf("baccarat: no hand totals %d", total))
	}
	return firstEgalite + Bet(total)
}

// Bets returns all twenty bets, the three main ones first.
func Bets() []Bet {
	bets := make([]Bet, betCount)
	for i := range bets {
		bets[i] = Bet(i)
	}
	return bets
}

// ParseBet returns the bet with that name.
func ParseBet(name string) (Bet, error) {
	i := slices.Index(betNames[:], name)
	if i < 0 {
		return 0, fmt.Errorf("%.24q is %w", name, ErrUnknownBet)
	}
	return Bet(i), nil
}

// IsSideBet reports whether b is anything but Player, Banker and Tie.
func (b Bet) IsSideBet() bool { return b > BetTie }

// Opposite returns the bet that wins when b loses, for Player and Banker and for Big and Small.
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

// Wins reports whether b wins on a finished coup. A stake that only goes back has not won.
func (b Bet) Wins(coup Coup) bool { return b.wins(coup.facts()) }

// String returns the bet's name.
func (b Bet) String() string {
	if b >= Bet(betCount) {
		return fmt.Sprintf("Bet(%d)", uint(b))
	}
	return betNames[b]
}

// MarshalText writes the bet's name.
func (b Bet) MarshalText() ([]byte, error) {
	if b >= Bet(betCount) {
		return nil, fmt.Errorf("%s is %w", b, ErrUnknownBet)
	}
	return []byte(b.String()), nil
}

// UnmarshalText reads a bet's name.
func (b *Bet) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBet(string(text))
	return err
}

// facts is all that a bet can depend on. Settlement and the exact count both judge bets by it, so they cannot differ.
type facts struct {
	player, banker int
	thirdCard      bool
	playerPair     bool
	bankerPair     bool
	perfectPair    bool
}

func (coup Coup) facts() facts {
	return facts{
		player:      coup.Player.Total(),
		banker:      coup.Banker.Total(),
		thirdCard:   len(coup.Player)+len(coup.Banker) > 4,
		playerPair:  coup.Player.Pair(),
		bankerPair:  coup.Banker.Pair(),
		perfectPair: coup.Player.PerfectPair() || coup.Banker.PerfectPair(),
	}
}

func (b Bet) wins(f facts) bool {
	switch b {
	case BetPlayer:
		return winner(f.player, f.banker) == Player
	case BetBanker:
		return winner(f.player, f.banker) == Banker
	case BetTie:
		return winner(f.player, f.banker) == Tie
	case BetPlayerPair:
		return f.playerPair
	case BetBankerPair:
		return f.bankerPair
	case BetEitherPair:
		return f.playerPair || f.bankerPair
	case BetPerfectPair:
		return f.perfectPair
	case BetBig:
		return f.thirdCard
	case BetSmall:
		return !f.thirdCard
	case BetSuper6:
		return BetBanker.wins(f) && f.banker == 6
	}
	return BetTie.wins(f) && f.banker == int(b-firstEgalite)
}

// goesBack reports whether the stake is returned without a win.
func (b Bet) goesBack(f facts) bool {
	return (b == BetPlayer || b == BetBanker) && BetTie.wins(f)
}
