// Package quickshoe shuffles and deals shoes of baccarat as fast as it can, and counts how the rounds end.
// It is for simulation. Its generator is not one that a table could use.
package quickshoe

import (
	"github.com/sabot-games/sabot/card"
)

const (
	// room is the length of every array over a shoe. It is a power of two, so that an index needs no bounds check, and
	// leaves space for vectors to run past the last card.
	room = 512
	// abreast shoes are dealt side by side, since each round must wait for the length of the one before.
	abreast = 4
)

// Plan is how a shoe is made up and dealt.
type Plan struct {
	Decks int
	// Cut is the number of cards behind the cut card, at least six.
	Cut int
	// Burnt returns the number of cards, itself included, that a shoe's first card takes out of play.
	Burnt func(first card.Card) int
}

// Dealer deals one stream of shoes.
type Dealer struct {
	random generator
	// size is the number of cards, and lastStart the last place at which a round can start.
	size, lastStart uint
	firstStart      [256]uint8
	rules           *rules

	decks    [room]face
	places   [room]uint16
	shoes    [abreast][room]face
	outcomes [abreast][room]Outcome
}

// Counts has the number of rounds with each outcome.
type Counts [outcomes]uint32

// New returns a dealer whose shoes follow from the seed alone, on any processor.
func New(plan Plan, seed [32]byte) *Dealer {
	cards := card.Decks(plan.Decks)
	d := &Dealer{random: newGenerator(seed), size: uint(len(cards)), lastStart: uint(len(cards) - plan.Cut), rules: theRules()}
	for i, c := range cards {
		d.decks[i], d.firstStart[faceOf(c)] = faceOf(c), uint8(plan.Burnt(c))
	}
	return d
}

// Deal starts a new shoe, and counts exactly that many rounds. The rest of the last shoe is thrown away.
func (d *Dealer) Deal(rounds int, counts *Counts) {
	for mostAbreast := abreast * int(d.size) / 4; rounds >= mostAbreast; {
		rounds -= d.dealAbreast(counts)
	}
	for rounds > 0 {
		d.shuffle(&d.shoes[0])
		rounds -= d.finish(0, d.judge(0), rounds, counts)
	}
}

// Next returns the cards of the next shoe, in the order in which [Dealer.Deal] would have dealt them.
func (d *Dealer) Next() []card.Card {
	d.shuffle(&d.shoes[0])
	cards := make([]card.Card, d.size)
	for i := range cards {
		cards[i] = d.shoes[0][i].card()
	}
	return cards
}

// shuffle is Fisher–Yates from the inside out: each card in turn takes a random place, whose card moves to the end.
func (d *Dealer) shuffle(shoe *[room]face) {
	drawPlaces(&d.random, &d.places, d.size)
	for i := uint(0); i < min(d.size, room-4); i += 4 {
		place := func(i uint) {
			j := d.places[i%room] % room
			shoe[i%room] = shoe[j]
			shoe[j] = d.decks[i%room]
		}
		place(i)
		place(i + 1)
		place(i + 2)
		place(i + 3)
	}
}

// judge works out one shoe's outcomes, and returns the place of its first round.
func (d *Dealer) judge(shoe int) (start uint) {
	start = uint(d.firstStart[d.shoes[shoe][0]])
	judgeShoe(d.rules, &d.shoes[shoe], &d.outcomes[shoe], start, d.lastStart)
	return start
}

func (d *Dealer) dealAbreast(counts *Counts) (rounds int) {
	for i := range d.shoes {
		d.shuffle(&d.shoes[i])
	}
	a, b, c, e := d.judge(0), d.judge(1), d.judge(2), d.judge(3)
	play := func(shoe int, place uint) uint {
		outcome := d.outcomes[shoe][place%room]
		counts[outcome%outcomes]++
		return place + outcome.cards()
	}
	for ; max(a, b, c, e) <= d.lastStart; rounds += abreast {
		a, b, c, e = play(0, a), play(1, b), play(2, c), play(3, e)
	}
	for shoe, place := range [...]uint{a, b, c, e} {
		rounds += d.finish(shoe, place, room, counts)
	}
	return rounds
}

// finish counts a shoe's rounds from a place on, but no more than limit.
func (d *Dealer) finish(shoe int, place uint, limit int, counts *Counts) (rounds int) {
	for ; place <= d.lastStart && rounds < limit; rounds++ {
		outcome := d.outcomes[shoe][place]
		counts[outcome]++
		place += outcome.cards()
	}
	return rounds
}
