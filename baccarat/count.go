package baccarat

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sabot-games/sabot/card"
)

// This file counts how the next coup from a shoe can end, without playing through the possible coups for every shoe.
//
// The totals of a coup depend only on its cards' values, 0 to 9. The number of ways to draw given values from a shoe is the
// same in whichever order they are drawn: with 32 fives and 32 sixes, both 5 5 6 and 6 5 5 can be drawn in 32*31*32 ways.
// So the number of coups that end in a certain way is a sum over multisets of values:
//
//	sum of (ways to draw the multiset from this shoe) * (number of its orders that end in that way)
//
// The second factor does not depend on the shoe. newFormula finds it once, by playing every coup through [Coup.Next].
// The first is computed for each shoe by [formula.count], which is the hot path. plain_test.go checks the result
// against a straightforward count.

// The kinds of count that the formula gives. The odds of every bet that is not about pairs follow from them.
const (
	// Kinds 0 to 9 count the ties at that total. bankerSixes counts Banker's wins with a total of 6.
	bankerSixes = 10 + iota
	fourCardCoups
	// playersLead is Player's wins minus Banker's wins. It is cheaper to count than either: the hands draw by similar
	// rules, so most terms of the difference are zero.
	playersLead
	countKinds
)

// A multiset is split into a low half (values 0 to 2) and a high half (values 3 to 9). The ways to draw it are the product
// of the ways to draw each half. There are far fewer halves than multisets, so those are computed once for each shoe.
const (
	values    = 10
	lowValues = 3
	// mostHalves exceeds the number of different low or high halves. It is a power of two, so that index%mostHalves is
	// cheap and lets the compiler drop the bounds check.
	mostHalves = 2048
)

// multiset holds the number of cards of each value.
type multiset [values]uint8

// formula is the part of the sum that is the same for every shoe.
type formula struct {
	low, high halves
	rows      []row
}

// row groups the terms that have the same kind of count, number of cards and low half, so that the low half is
// multiplied in only once.
type row struct {
	kind, cards uint8
	low         uint16
	terms       []term
}

// term is one multiset in a row: the index of its high half, and how many of its orders go into the row's count.
type term struct {
	high   uint16
	orders int16
}

// halves lists the multisets of up to six cards from a range of values. Multiset 0 is empty, and steps[i] makes multiset
// i+1 by adding one card to an earlier one.
type halves struct {
	steps []step
	index map[multiset]uint16
}

// step adds one card to the multiset with the index from. factor is the index in [copiesLeft] of the ways to draw that card.
type step struct{ from, factor uint16 }

// copiesLeft holds, at index 8*value+n, how many cards of a value are left after n of them have been drawn.
type copiesLeft [128]int64

var theFormula = sync.OnceValue(newFormula)

// count returns every kind of count, as a number of six-card sequences. shoe holds the number of cards of each value,
// and cards is their sum.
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
	// Extend coups of four or five cards to six. A card that the coup does not need can be any of those left.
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

// ways fills in the number of ways to draw each multiset from the shoe, in one fixed order.
func (h *halves) ways(ways *[mostHalves]int64, left *copiesLeft) {
	ways[0] = 1
	for i, s := range h.steps {
		ways[(i+1)%mostHalves] = ways[s.from%mostHalves] * left[s.factor%128]
	}
}

// newHalves lists the multisets of the values from first to last, the shortest ones first.
func newHalves(first, last int) halves {
	h := halves{index: map[multiset]uint16{{}: 0}}
	shorter := []multiset{{}}
	for range longestCoup {
		var longer []multiset
		for _, m := range shorter {
			for value := first; value <= last; value++ {
				next := m
				next[value]++
				if _, isListed := h.index[next]; isListed {
					continue
				}
				h.steps = append(h.steps, step{from: h.index[m], factor: uint16(8*value + int(m[value]))})
				h.index[next] = uint16(len(h.steps))
				longer = append(longer, next)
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
			if n != 0 {
				key := rowKey{uint8(kind), cards, f.low.index[low]}
				rows[key] = append(rows[key], term{f.high.index[high], n})
			}
		}
	}
	for key, terms := range rows {
		slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.high, b.high) })
		f.rows = append(f.rows, row{key.kind, key.cards, key.low, terms})
	}
	// With rows of equal length next to each other, the processor predicts the end of the loop in sumOf correctly.
	slices.SortFunc(f.rows, func(a, b row) int { return cmp.Compare(len(a.terms), len(b.terms)) })
	return f
}

// countOrders plays every possible sequence of values. For each multiset, it returns how many of its orders go into each
// kind of count.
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
			rank := card.Rank((value+9)%values + 1)          // A ten stands for the value 0.
			*hand = append(held, card.New(rank, card.Clubs)) //nolint:gocritic // Each card is meant to overwrite the one tried before.
			drawn[value]++
			play(coup, drawn)
			drawn[value]--
		}
	}
	play(Coup{Player: make(Hand, 0, 3), Banker: make(Hand, 0, 3)}, multiset{})
	return orders
}

// tally adds one finished coup to the counts.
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
