// Package simulator shuffles and deals baccarat shoes as fast as possible, and counts the rounds by their [Outcome].
// Its random number generator is predictable, so it must never deal at a real table.
//
// A shoe goes through three steps:
//
//  1. drawPlaces draws the random positions for a shuffle (random.go), and [Dealer.shuffle] applies them.
//  2. judgeShoe looks up the outcome of a round for the positions in the shoe at which one can start (rules.go).
//  3. The dealer walks from each round to the next, and counts the outcomes.
//
// drawPlaces and judgeShoe each have an AVX2 version and a portable one, which give the same results. The build tag
// purego selects the portable ones. The loops here are shaped for speed, so run `make bench` before and after a change.
package simulator

import (
	"github.com/sabot-games/sabot/card"
)

const (
	// room is the length of every array that is indexed by a position in the shoe. It is a power of two, so that
	// index%room is cheap and needs no bounds check. It also leaves space for vector code to run past the last card.
	room = 512
	// abreast is the number of shoes that are dealt at once. Within a shoe, a round's position is not known until the round
	// before it has been looked up. Interleaving several shoes gives the processor other work during that wait.
	abreast = 4
)

// Plan is how a shoe is made up and dealt.
type Plan struct {
	Decks int
	// Cut is the number of cards behind the cut card, at least six.
	Cut int
	// Burnt returns how many cards are discarded at the start of a shoe that begins with first, counting first itself.
	Burnt func(first card.Card) int
}

// Dealer deals a sequence of shoes. It is not safe for concurrent use.
type Dealer struct {
	random generator
	// size is the number of cards in a shoe, and lastStart is the last position at which a round can start.
	size, lastStart uint
	// firstStart is the position of a shoe's first round, after the burn. It is indexed by the shoe's first card.
	firstStart [256]uint8
	rules      *rules

	decks    [room]face             // the cards before shuffling
	places   [abreast][room]uint16  // for each shoe, the random position that each card is inserted at
	shoes    [abreast][room]face    // the shuffled shoes
	outcomes [abreast][room]Outcome // for each shoe, the outcome of a round that starts at each position
	// unused is the number of shoes that have been shuffled but not dealt.
	unused int
}

// Counts holds the number of rounds for each [Outcome].
type Counts [outcomes]uint32

// New returns a dealer. The same plan and seed give the same shoes on every processor.
func New(plan Plan, seed [32]byte) *Dealer {
	cards := card.Decks(plan.Decks)
	d := &Dealer{random: newGenerator(seed), size: uint(len(cards)), lastStart: uint(len(cards) - plan.Cut), rules: theRules()}
	for i, c := range cards {
		d.decks[i] = faceOf(c)
		d.firstStart[faceOf(c)] = uint8(plan.Burnt(c))
	}
	return d
}

// Deal deals exactly that many rounds, starting with a new shoe, and adds their outcomes to counts.
// The rest of the last shoe is discarded.
func (d *Dealer) Deal(rounds int, counts *Counts) {
	// A round takes at least four cards, so a batch of shoes cannot have more than mostAbreast rounds.
	for mostAbreast := abreast * int(d.size) / 4; rounds >= mostAbreast && d.unused == 0; {
		rounds -= d.dealAbreast(counts)
	}
	for rounds > 0 {
		shoe := d.takeShoe()
		rounds -= d.finish(shoe, d.judge(shoe), rounds, counts)
	}
}

// Next takes the next shuffled shoe, which [Dealer.Deal] would otherwise have dealt, and returns its cards.
func (d *Dealer) Next() []card.Card {
	cards := make([]card.Card, d.size)
	for i, f := range d.shoes[d.takeShoe()][:d.size] {
		cards[i] = f.card()
	}
	return cards
}

// takeShoe returns the index of the next shoe that has not been dealt. It shuffles a new batch if there is none.
func (d *Dealer) takeShoe() (shoe int) {
	if d.unused == 0 {
		d.shuffle()
		d.unused = abreast
	}
	d.unused--
	return abreast - 1 - d.unused
}

// shuffle shuffles all four shoes with the "inside-out" Fisher–Yates algorithm: each card in turn is put at a random
// position, and the card that was there moves to the end. Each step does the reads of all four shoes before their writes,
// so that the processor can overlap them.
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

// judge fills in one shoe's outcomes, and returns the position of its first round.
func (d *Dealer) judge(shoe int) (start uint) {
	start = uint(d.firstStart[d.shoes[shoe][0]])
	judgeShoe(d.rules, &d.shoes[shoe], &d.outcomes[shoe], start, d.lastStart)
	return start
}

// dealAbreast shuffles four shoes, deals them all to the cut card, and returns the number of rounds. In its loop,
// a, b, c and e are the positions in the four shoes, and w, x, y and z are the outcomes there. When the first shoe
// reaches its cut card, the others are finished one by one.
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

// finish counts a shoe's rounds from the position place to the cut card, but at most limit rounds. It returns how many it counted.
func (d *Dealer) finish(shoe int, place uint, limit int, counts *Counts) (rounds int) {
	for ; place <= d.lastStart && rounds < limit; rounds++ {
		outcome := d.outcomes[shoe][place]
		counts[outcome]++
		place += outcome.cards()
	}
	return rounds
}
