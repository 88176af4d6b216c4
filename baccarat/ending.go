package baccarat

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/card"
)

// Pair says whether a hand's first two cards have the same rank, and if so, whether they also have the same suit.
type Pair int

// The kinds of pair.
const (
	NoPair Pair = iota
	MixedPair
	SuitedPair
)

var pairNames = [...]string{"none", "mixed", "suited"}

// String returns "none", "mixed" or "suited".
func (p Pair) String() string {
	if p < NoPair || p > SuitedPair {
		return fmt.Sprintf("Pair(%d)", int(p))
	}
	return pairNames[p]
}

// MarshalText returns the same text as [Pair.String].
func (p Pair) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads "none", "mixed" or "suited".
func (p *Pair) UnmarshalText(text []byte) error {
	i := slices.Index(pairNames[:], string(text))
	if i < 0 {
		return fmt.Errorf(`%.24q is not "none", "mixed" or "suited"`, text)
	}
	*p = Pair(i)
	return nil
}

func pairOf(hand Hand) Pair {
	switch {
	case hand.PerfectPair():
		return SuitedPair
	case hand.Pair():
		return MixedPair
	}
	return NoPair
}

// Ending is everything about a finished coup that a bet can depend on. Two coups with the same ending pay every bet alike.
type Ending struct {
	PlayerTotal, BankerTotal int
	// PlayerDrew and BankerDrew report whether that hand took a third card.
	PlayerDrew, BankerDrew bool
	PlayerPair, BankerPair Pair
	// PairsMatch reports whether both hands open with a pair of the same rank.
	PairsMatch bool
}

// Ending returns how a finished coup ended.
func (coup Coup) Ending() Ending {
	player, banker := coup.Player, coup.Banker
	return Ending{
		PlayerTotal: player.Total(), BankerTotal: banker.Total(),
		PlayerDrew: len(player) > 2, BankerDrew: len(banker) > 2,
		PlayerPair: pairOf(player), BankerPair: pairOf(banker),
		PairsMatch: player.Pair() && banker.Pair() && player[0].Rank() == banker[0].Rank(),
	}
}

// Winner returns the side with the higher total, or [Tie].
func (e Ending) Winner() Side { return winner(e.PlayerTotal, e.BankerTotal) }

// Cards returns how many cards the coup took, from 4 to 6.
func (e Ending) Cards() int { return cardsInHand(e.PlayerDrew) + cardsInHand(e.BankerDrew) }

// Natural reports whether either hand is a natural.
func (e Ending) Natural() bool {
	return !e.PlayerDrew && !e.BankerDrew && (isNatural(e.PlayerTotal) || isNatural(e.BankerTotal))
}

func cardsInHand(drew bool) int { return 2 + oneIf(drew) }

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Endings returns every ending that a coup from a full shoe of that many decks can have, each once and always in the same
// order. Two decks allow all that eight do. One deck allows fewer: for example, it has no suited pairs.
func Endings(decks int) []Ending { return slices.Clone(endingsOf(decks)) }

func endingsOf(decks int) []Ending {
	if decks == 1 {
		return endingsOfOneDeck()
	}
	return allEndings()
}

var (
	endingsOfOneDeck = sync.OnceValue(func() []Ending { return findEndings(1) })
	allEndings       = sync.OnceValue(func() []Ending { return findEndings(MaxDecks) })
)

// findEndings plays every kind of opening hand against every other, with third cards of every value.
func findEndings(decks int) (endings []Ending) {
	isListed := map[Ending]bool{}
	// noneLeft is the rank whose cards have all been dealt, or 0.
	var play func(coup Coup, noneLeft card.Rank)
	play = func(coup Coup, noneLeft card.Rank) {
		if ending := coup.Ending(); coup.Finished() {
			if !isListed[ending] {
				isListed[ending] = true
				endings = append(endings, ending)
			}
			return
		}
		for value := range values {
			if third := cardWorth(value); third.Rank() != noneLeft {
				next, _ := coup.Deal(third) // The card is valid, and the coup needs it.
				play(next, noneLeft)
			}
		}
	}
	hands := openingHands(decks)
	for _, player := range hands {
		for _, banker := range hands {
			coup := Coup{Player: player, Banker: banker}
			var noneLeft card.Rank
			if decks == 1 && coup.Ending().PairsMatch {
				noneLeft = player[0].Rank()
			}
			play(coup, noneLeft)
		}
	}
	return endings
}

// openingHands returns two cards for each total without a pair, and for each kind of pair in the ranks from ace to jack.
// Pairs of tens and of jacks are both needed, because they have the same total without matching.
func openingHands(decks int) (hands []Hand) {
	for value := range values {
		hands = append(hands, Hand{cardWorth(value), card.New(card.Queen, card.Clubs)})
	}
	for rank := card.Ace; rank <= card.Jack; rank++ {
		club := card.New(rank, card.Clubs)
		hands = append(hands, Hand{club, card.New(rank, card.Spades)})
		if decks > 1 {
			hands = append(hands, Hand{club, club})
		}
	}
	return hands
}

// cardWorth returns a card with that many points. For 0 it is a king.
func cardWorth(value int) card.Card {
	if value == 0 {
		return card.New(card.King, card.Clubs)
	}
	return card.New(card.Rank(value), card.Clubs)
}
