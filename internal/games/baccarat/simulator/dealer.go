// Package simulator shuffles and deals shoes of baccarat as fast as it can, and counts how the rounds end.
// It is for simulation. Its generator is not one that a table could use.
package simulator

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
	places   [abreast][room]uint16
	shoes    [abreast][room]face
	outcomes [abreast][room]Outcome
	// unused is the number of shoes that are shuffled and not yet dealt.
	unused int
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
	for mostAbreast := abreast * int(d.size) / 4; rounds >= mostAbreast && d.unused == 0; {
		rounds -= d.dealAbreast(counts)
	}
	for rounds > 0 {
		shoe := d.takeShoe()
		rounds -= d.finish(shoe, d.judge(shoe), rounds, counts)
	}
}

// Next returns the cards of the shoe that [Dealer.Deal] would have started with.
func (d *Dealer) Next() []card.Card {
	cards := make([]card.Card, d.size)
	for i, f := range d.shoes[d.takeShoe()][:d.size] {
		cards[i] = f.card()
	}
	return cards
}

func (d *Dealer) takeShoe() (shoe int) {
	if d.unused == 0 {
		d.shuffle()
		d.unused = abreast
	}
	d.unused--
	return abreast - 1 - d.unused
}

// shuffle is Fisher–Yates from the inside out: each card in turn takes a random place, whose card moves to the end.
// The shoes' reads all come before their writes, which lets a processor overlap them.
func (d *Dealer) shuffle() {
	for shoe := range d.places {
		drawPlaces(&d.random, &d.places[shoe], d.size)
	}
	s := &d.shoes
	for end := range min(d.size, room) {
		a, b, c, e := d.places[0][end]%room, d.places[1][end]%room, d.places[2][end]%room, d.places[3][end]%room
		next := d.decks[end]
		s[0][end], s[1][end], s[2][end], s[3][end] = s[0][a], s[1][b], s[2][c], s[3][e]
		s[0][a], s[1][b], s[2][c], s[3][e] = next, next, next, next
	}
}

// judge works out one shoe's outcomes, and returns the place of its first round.
func (d *Dealer) judge(shoe int) (start uint) {
	start = uint(d.firstStart[d.shoes[shoe][0]])
	judgeShoe(d.rules, &d.shoes[shoe], &d.outcomes[shoe], start, d.lastStart)
	return start
}

func (d *Dealer) dealAbreast(counts *Counts) (rounds int) {
	d.shuffle()
	a, b, c, e := d.judge(0), d.judge(1), d.judge(2), d.judge(3)
	for last := d.lastStart; a <= last && b <= last && c <= last && e <= last; rounds += abreast {
		w, x, y, z := d.outcomes[0][a%room], d.outcomes[1][b%room], d.outcomes[2][c%room], d.outcomes[3][e%room]
		a, b, c, e = a+w.cards(), b+x.cards(), c+y.cards(), e+z.cards()
		counts[w%outcomes]++
		counts[x%outcomes]++
		counts[y%outcomes]++
		counts[z%outcomes]++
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
