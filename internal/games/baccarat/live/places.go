package live

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

// A coup's cards lie in six places, numbered in the order of the deal.
const (
	playerFirst = iota + 1
	bankerFirst
	playerSecond
	bankerSecond
	playerThird
	bankerThird
)

var (
	firstFour = []int{playerFirst, bankerFirst, playerSecond, bankerSecond}
	allSix    = append(slices.Clone(firstFour), playerThird, bankerThird)
)

func sideOf(place int) baccarat.Side {
	if place%2 == 1 {
		return baccarat.Player
	}
	return baccarat.Banker
}

// laidCard is a card that the dealer has entered. It is secret until it is shown.
type laidCard struct {
	DrawnCard

	Place    int  `json:"place"`
	Shown    bool `json:"shown"`
	Squeezed bool `json:"squeezed,omitempty"`
}

// laid is a round's cards, in the order in which they were last entered or shown.
type laid []laidCard

// at returns the card at a place, or a blank card if the place is empty.
func (l laid) at(place int) *laidCard {
	if i := slices.IndexFunc(l, func(c laidCard) bool { return c.Place == place }); i >= 0 {
		return &l[i]
	}
	return &laidCard{}
}

func (l laid) last() laidCard { return l[len(l)-1] }

func (l laid) shown() laid {
	return slices.DeleteFunc(slices.Clone(l), func(c laidCard) bool { return !c.Shown })
}

func (l laid) without(place int) laid {
	return slices.DeleteFunc(slices.Clone(l), func(c laidCard) bool { return c.Place == place })
}

// firstEmpty returns the first of some places that has no card, or 0.
func (l laid) firstEmpty(places []int) int {
	for _, place := range places {
		if l.at(place).Card == 0 {
			return place
		}
	}
	return 0
}

func (l laid) cards() (cards []card.Card) {
	for _, c := range l {
		cards = append(cards, c.Card)
	}
	return cards
}

// hands returns the cards by side.
func (l laid) hands() (coup baccarat.Coup) {
	for _, place := range allSix {
		switch c := l.at(place).Card; {
		case c == 0:
		case sideOf(place) == baccarat.Player:
			coup.Player = append(coup.Player, c)
		default:
			coup.Banker = append(coup.Banker, c)
		}
	}
	return coup
}

// needed returns the places that the drawing rules call for, in order. It stops at the first of them that has no card yet.
func (l laid) needed() (places []int) {
	var coup baccarat.Coup
	for side, more := coup.Next(); more; side, more = coup.Next() {
		place := playerFirst + 2*len(coup.Player)
		if side == baccarat.Banker {
			place = bankerFirst + 2*len(coup.Banker)
		}
		places = append(places, place)
		if l.at(place).Card == 0 {
			break
		}
		coup, _ = coup.Deal(l.at(place).Card) // An unfinished coup takes any card.
	}
	return places
}

// laidAs returns a finished coup as cards that are all shown.
func laidAs(coup baccarat.Coup, at time.Time) (l laid) {
	for _, place := range allSix {
		hand := coup.Player
		if sideOf(place) == baccarat.Banker {
			hand = coup.Banker
		}
		if i := (place - 1) / 2; i < len(hand) {
			l = append(l, laidCard{DrawnCard: DrawnCard{Card: hand[i], At: at}, Place: place, Shown: true})
		}
	}
	return l
}
