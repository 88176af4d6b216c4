package baccarat

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/card"
)

// How a coup ends depends only on its cards' values. The number of ways to draw some values, in a given order, does not
// depend on that order. So each count is a sum over multisets of values: the ways to draw one, times the number of its
// orders that end so. The orders are found once, by playing every coup by the rules.

// The counts from which those of all bets on the totals follow.
const (
	// The first ten are the ties, by total.
	bankerSixes = 10 + iota
	fourCardCoups
	// playersLead is Player's wins less Banker's. Most of its terms cancel, since the hands mostly play alike.
	playersLead
	countKinds
)

// A multiset is split into its low values and its high ones, and the ways to draw each half are worked out once per shoe.
const (
	values    = 10
	lowValues = 3
	// mostHalves is above the number of multisets of either half. As a power of two, it saves bounds checks.
	mostHalves = 2048
)

// multiset has the number of cards of each value.
type multiset [values]uint8

// formula gives the counts for any shoe.
type formula struct {
	low, high halves
	rows      []row
}

// row is the terms that share a count, a number of cards and a low half.
type row struct {
	kind, cards uint8
	low         uint16
	terms       []term
}

type term struct {
	high   uint16
	orders int16
}

// halves lists the multisets of some values, each as an earlier one with one more card. The first is empty.
type halves struct {
	steps []step
	index map[multiset]uint16
}

// step adds a card to a multiset. Factor is its place in [copiesLeft].
type step struct{ from, factor uint16 }

// copiesLeft has, at 8*value+n, the cards of a value that are left once n have been drawn.
type copiesLeft [128]int64

var theFormula = sync.OnceValue(newFormula)

// count returns each count, in sequences of six cards.
func (f *formula) count(shoe *[values]int64, cards int64) (counts [countKinds]int64) {
	var left copiesLeft
	for value, copies := range shoe {
		for drawn := range longestCoup {
			left[8*value+drawn] = copies - int64(drawn)
		}
	}
	var low, high [mostHalves]int64
	f.low.ways(&low, &left)
	f.high.ways(&high, &left)
	var byLength [countKinds][longestCoup + 1]int64
	for _, r := range f.rows {
		byLength[r.kind][r.cards] += low[r.low] * sumOf(r.terms, &high)
	}
	// A card that the coup does not need can be any of those left.
	for kind, coups := range byLength {
		counts[kind] = (coups[4]*(cards-4)+coups[5])*(cards-5) + coups[6]
	}
	return counts
}

func sumOf(terms []term, ways *[mostHalves]int64) (sum int64) {
	for _, t := range terms {
		sum += ways[t.high%mostHalves] * int64(t.orders)
	}
	return sum
}

func (h *halves) ways(ways *[mostHalves]int64, left *copiesLeft) {
	ways[0] = 1
	for i, s := range h.steps {
		ways[(i+1)%mostHalves] = ways[s.from%mostHalves] * left[s.factor%128]
	}
}

func newHalves(first, last int) halves {
	h := halves{index: map[multiset]uint16{{}: 0}}
	shorter := []multiset{{}}
	for range longestCoup {
		var longer []multiset
		for _, m := range shorter {
			for value := first; value <= last; value++ {
				next := m
				if next[value]++; h.index[next] == 0 {
					h.steps = append(h.steps, step{from: h.index[m], factor: uint16(8*value + int(m[value]))})
					h.index[next], longer = uint16(len(h.steps)), append(longer, next)
				}
			}
		}
		shorter = longer
	}
	return h
}

func newFormula() *formula {
	f := &formula{low: newHalves(0, lowValues-1), high: newHalves(lowValues, values-1)}
	type rowKey struct {
		kind, cards uint8
		low         uint16
	}
	rows := map[rowKey][]term{}
	for m, orders := range countOrders() {
		var low, high multiset
		var cards uint8
		copy(low[:lowValues], m[:])
		copy(high[lowValues:], m[lowValues:])
		for _, n := range m {
			cards += n
		}
		for kind, n := range orders {
			if key := (rowKey{uint8(kind), cards, f.low.index[low]}); n != 0 {
				rows[key] = append(rows[key], term{f.high.index[high], n})
			}
		}
	}
	for key, terms := range rows {
		slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.high, b.high) })
		f.rows = append(f.rows, row{key.kind, key.cards, key.low, terms})
	}
	// Rows of one length together keep the processor's guesses about the loop right.
	slices.SortFunc(f.rows, func(a, b row) int { return cmp.Compare(len(a.terms), len(b.terms)) })
	return f
}

// countOrders plays every coup, and returns for each multiset how many of its orders go into each count.
func countOrders() map[multiset]*[countKinds]int16 {
	orders := map[multiset]*[countKinds]int16{}
	var play func(coup Coup, drawn multiset)
	play = func(coup Coup, drawn multiset) {
		side, more := coup.Next()
		if !more {
			if orders[drawn] == nil {
				orders[drawn] = new([countKinds]int16)
			}
			tally(orders[drawn], coup.facts())
			return
		}
		hand := &coup.Player
		if side == Banker {
			hand = &coup.Banker
		}
		held := *hand
		for value := range values {
			*hand = append(held, card.New(card.Rank((value+9)%values+1), card.Clubs)) //nolint:gocritic // Each try overwrites the last.
			drawn[value]++
			play(coup, drawn)
			drawn[value]--
		}
	}
	play(Coup{Player: make(Hand, 0, 3), Banker: make(Hand, 0, 3)}, multiset{})
	return orders
}

func tally(counts *[countKinds]int16, f facts) {
	switch winner(f.player, f.banker) {
	case Player:
		counts[playersLead]++
	case Banker:
		counts[playersLead]--
	default:
		counts[f.banker]++
	}
	if BetSuper6.wins(f) {
		counts[bankerSixes]++
	}
	if !f.thirdCard {
		counts[fourCardCoups]++
	}
}
